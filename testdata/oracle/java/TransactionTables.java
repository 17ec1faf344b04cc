import java.lang.reflect.Method;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Paths;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.Statement;
import org.apache.hadoop.hive.conf.HiveConf;

/** The metastore tables that ACID needs, which DataNucleus does not create by itself. */
final class TransactionTables {
  private TransactionTables() {}

  /** Up to Hive 3 a utility class holds them; Hive 4 has only its schema script. */
  static void create(HiveConf conf, String schemaScript) throws Exception {
    if (schemaScript.isEmpty()) {
      Class<?> utility = Class.forName("org.apache.hadoop.hive.metastore.txn.TxnDbUtil");
      for (Method method : utility.getMethods()) {
        if (method.getName().equals("prepDb")) {
          method.invoke(null, method.getParameterCount() == 0 ? new Object[0] : new Object[] {conf});
        }
      }
      return;
    }
    String schema = new String(Files.readAllBytes(Paths.get(schemaScript)), StandardCharsets.UTF_8);
    try (Connection derby = DriverManager.getConnection(conf.get("javax.jdo.option.ConnectionURL"));
        Statement statement = derby.createStatement()) {
      for (String command : schema.replaceAll("(?m)--.*$", "").split(";")) {
        if (!command.trim().isEmpty()) {
          statement.execute(command);
        }
      }
    }
  }
}
