import java.lang.reflect.Field;
import java.util.Set;
import java.util.TreeSet;
import org.apache.hadoop.hive.conf.HiveConf.ConfVars;
import org.apache.hadoop.hive.conf.Validator;
import org.apache.hadoop.hive.ql.exec.FunctionInfo;
import org.apache.hadoop.hive.ql.exec.FunctionRegistry;
import org.apache.hadoop.hive.ql.parse.HiveParser;

/** What a Hive release has built in, as tab-separated lines. */
final class Inventory {
  private Inventory() {}

  /** Key, type, default and allowed values. A default keeps its ${system:...} variables. */
  static String settings() throws Exception {
    Set<String> lines = new TreeSet<>();
    for (ConfVars setting : ConfVars.values()) {
      Validator validator = setting.getValidator();
      String value = setting.getDefaultExpr() == null ? "" : setting.getDefaultExpr();
      lines.add(String.join("\t", setting.varname, type(setting), value.replaceAll("\\s*[\t\n]\\s*", " "),
          validator instanceof Validator.StringSet ? choices(validator) : ""));
    }
    return String.join("\n", lines);
  }

  private static String type(ConfVars setting) throws Exception {
    String validator = setting.getValidator() == null ? "" : setting.getValidator().getClass().getSimpleName();
    switch (validator) {
      case "TimeValidator": return "time";
      case "SizeValidator": return "size";
      default: return ((Class<?>) field(ConfVars.class, "valClass", setting)).getSimpleName().toLowerCase().replace("integer", "int");
    }
  }

  @SuppressWarnings("unchecked")
  private static String choices(Validator validator) throws Exception {
    return String.join(",", (Set<String>) field(Validator.StringSet.class, "expected", validator));
  }

  private static Object field(Class<?> owner, String name, Object instance) throws Exception {
    Field field = owner.getDeclaredField(name);
    field.setAccessible(true);
    return field.get(instance);
  }

  /** Name and kind. */
  static String functions() throws Exception {
    Set<String> lines = new TreeSet<>();
    for (String name : FunctionRegistry.getFunctionNames()) {
      FunctionInfo function = FunctionRegistry.getFunctionInfo(name);
      boolean isTable = function.isGenericUDTF() || function.isTableFunction();
      lines.add(name + "\t" + (function.isGenericUDAF() ? "aggregate" : isTable ? "table" : "scalar"));
    }
    return String.join("\n", lines);
  }

  /** The names of the parser's keyword tokens, most of which are spelled as the keyword is. */
  static String keywords() {
    Set<String> names = new TreeSet<>();
    for (String token : HiveParser.tokenNames) {
      if (token.startsWith("KW_")) {
        names.add(token.substring("KW_".length()));
      }
    }
    return String.join("\n", names);
  }
}
