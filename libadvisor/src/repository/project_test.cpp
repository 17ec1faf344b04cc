#include "catalog/project.h"

#include <doctest/doctest.h>

#include <thread>
#include <utility>

#include "catalog/catalog.h"
#include "catalog/stats_script.h"
#include "repository/repository.h"
#include "testing/table_text.h"

namespace advisor::catalog {
namespace {

using testing::text_of;
using Files = std::vector<Document>;

Project project_of(const Files& files, const Options& options = {}, ProjectSources described = {}) {
  repository::Sources sources{.options = options};
  for (const Document& file : files) sources.scripts.push_back(std::make_shared<const Document>(file));
  return repository::Repository(std::move(sources), std::move(described)).project;
}

TEST_CASE("columns that several other files change are not known for sure") {
  Files files{{"t.hql", "CREATE TABLE t (name string)"}, {"rename.hql", "ALTER TABLE t CHANGE name nm string"}};
  CHECK(project_of(files).find("default.t", "")->columns_known);
  files.push_back({"rename_back.hql", "ALTER TABLE t CHANGE nm name string"});
  CHECK(!project_of(files).find("default.t", "")->columns_known);
}

TEST_CASE("a file's DDL is replayed in order") {
  struct Case {
    std::string ddl;
    std::string table;  // default.t
  };
  const std::vector<Case> cases = {
      {"create table T (A int, b decimal)", "managed text (a int, b decimal(10,0))"},
      {"CREATE /* c */ EXTERNAL -- c\n TABLE IF NOT EXISTS `default`.`t` (a int) PARTITIONED BY (d string) STORED AS "
       "ORC",
       "external orc (a int) by (d string)"},
      {"CREATE TABLE `default.t` (a int) CLUSTERED BY (a) SORTED BY (a DESC) INTO 4 BUCKETS",
       "managed text (a int) 4 buckets of a sorted a-"},
      {"CREATE TABLE t (a int) STORED AS ORC TBLPROPERTIES ('transactional'='TRUE')", "managed orc (a int) acid"},
      {"CREATE TRANSACTIONAL TABLE t (a int) STORED AS PARQUET", "managed parquet (a int) insert-only"},
      {"CREATE TABLE t (a int) STORED BY ICEBERG", "managed iceberg (a int)"},
      {"CREATE TABLE t (a int) STORED AS ${format}", "managed unknown (a int)"},
      {"SET hive.default.fileformat=rcfile; CREATE TABLE t (a int)", "managed rcfile (a int)"},
      {"SET hivevar:name=t; CREATE TABLE ${name} (a int)", "managed text (a int)"},
      {"CREATE TABLE t (a int) STORED AS AVRO TBLPROPERTIES ('avro.schema.url'='/s')", "managed avro (a int, ...)"},
      {"CREATE TABLE t (user string, date string)", "managed text (user string, date string)"},
      {"CREATE TABLE t AS SELECT a, s.b, 1 AS c FROM s", "managed text (a unknown, b unknown, c int)"},
      {"CREATE TABLE t AS SELECT a, * FROM s", "managed text (a unknown, ...)"},
      {"CREATE TABLE s (a int) STORED AS ORC; CREATE TABLE t LIKE s; ALTER TABLE s ADD COLUMNS (b int)",
       "managed orc (a int)"},
      {"CREATE TABLE s (a int, b string); CREATE TABLE t AS SELECT *, a / 2 h FROM s",
       "managed text (a int, b string, h double)"},
      {"CREATE TEMPORARY TABLE s (a int); CREATE VIEW v AS SELECT a FROM s; CREATE TABLE t AS SELECT * FROM v",
       "managed text (a int)"},
      {"SET hive.default.fileformat=ORC; RESET hive.exec.parallel; CREATE TABLE t (a int)", "managed orc (a int)"},
      {"CREATE TABLE t LIKE nowhere", "managed unknown (...)"},
      {"CREATE TABLE t LIKE t", "managed unknown (...)"},
      {"CREATE TABLE t (a int); ALTER TABLE t ADD COLUMNS (b int); ALTER TABLE t CHANGE b c string FIRST;"
       "ALTER TABLE t SET FILEFORMAT ORC; ALTER TABLE t PARTITION (d=1) SET FILEFORMAT RCFILE",
       "managed orc (c string, a int)"},
      {"CREATE TABLE t (a int); ALTER TABLE t SET TBLPROPERTIES ('EXTERNAL'='TRUE', 'numRows'='5')",
       "external text (a int) rows=5"},
      {"CREATE TABLE t (a int); DROP TABLE t; CREATE TABLE t (b int)", "managed text (b int)"},
      {"CREATE TABLE t (a int); CREATE TABLE IF NOT EXISTS t (b int)", "managed text (a int)"},
      {"CREATE TABLE s (a int); DROP TABLE IF EXISTS t; ALTER TABLE s RENAME TO t", "managed text (a int)"},
      {"CREATE TABLE t (a int); CREATE TEMPORARY TABLE t (b int); DROP TABLE t", "managed text (a int)"},
      {"CREATE VIEW t AS SELECT a FROM s; ALTER VIEW t AS SELECT b FROM s",
       "view unknown (b unknown) as SELECT b FROM s"},
      {"SELECT 'unclosed FROM s;\nCREATE TABLE t (a int)", "managed text (a int)"},
      {"CREATE TABLE t (a int); DROP TABLE t", "none"},
      {"CREATE TABLE t (a int); ALTER TABLE t RENAME TO s", "none"},
      {"CREATE TEMPORARY TABLE t (a int)", "none"},
      {"USE shop; CREATE TABLE t (a int)", "none"},
      {"-- CREATE TABLE t (a int);\nSELECT 'CREATE TABLE t (a int)'", "none"},
      {"CREATE TABLE t (a int,", "none"},
  };
  for (const auto& [ddl, table] : cases) {
    const std::string shown = ddl;
    CAPTURE(shown);
    CHECK(text_of(project_of({{"a.hql", ddl}}).find("default.t")) == table);
  }
}

TEST_CASE("declarations in several files count only if they agree") {
  const Document first{"a.hql", "CREATE TABLE t (a int COMMENT 'one')"};
  CHECK(text_of(project_of({first, {"b.hql", "create table if not exists t (A INT)"}}).find("default.t")) ==
        "managed text (a int)");
  const Project conflict = project_of({first, {"b.hql", "CREATE TABLE t (a string)"}});
  CHECK(conflict.find("default.t") == nullptr);
  CHECK(conflict.declarations("default.t").size() == 2);
  CHECK(conflict.names() == std::vector<std::string>{"default.t"});
}

TEST_CASE("a name that more than ten scripts fill by a query is no table of the project's") {
  Files files;
  for (int i = 0; i < 10; ++i) files.push_back({std::to_string(i) + ".hql", "CREATE TABLE t AS SELECT 1 AS a"});
  CHECK(project_of(files).find("default.t") != nullptr);
  files.push_back({"more.hql", files.front().text});
  CHECK(project_of(files).find("default.t") == nullptr);
}

TEST_CASE("two declarations in one file must agree too, unless the second replaces the first") {
  const auto is_known = [](const std::string& ddl) {
    return project_of({{"a.hql", ddl}}).find("default.t") != nullptr;
  };
  CHECK_FALSE(is_known("CREATE TABLE t (a int, b int); CREATE TABLE t (a int)"));
  CHECK(is_known("CREATE TABLE t (a int); CREATE TABLE t (a int)"));
  CHECK(is_known("CREATE TABLE t (a int, b int); DROP TABLE t; CREATE TABLE t (a int)"));
  CHECK(is_known("CREATE VIEW t AS SELECT 1 a; CREATE OR REPLACE VIEW t AS SELECT 2 b"));
}

TEST_CASE("DDL follows `source`") {
  const Project project = project_of(
      {{"ddl/t.hql", "source vars.hql; CREATE TABLE ${db}.t (a int)"}, {"ddl/vars.hql", "SET hivevar:db=dw;"}});
  CHECK(project.names() == std::vector<std::string>{"dw.t"});
}

TEST_CASE("a table that a query makes has its types, from whichever table of a chain or a cycle is asked for first") {
  const Files files{{"a.hql", "CREATE TABLE a (x bigint)"},
                    {"b.hql", "CREATE TABLE b AS SELECT *, 'k' k FROM a"},
                    {"c.hql", "CREATE TABLE c AS SELECT * FROM b"},
                    {"p.hql", "CREATE TABLE p AS SELECT 1 i, q.* FROM q"},
                    {"q.hql", "CREATE TABLE q AS SELECT i AS j FROM p"}};
  for (const char* first : {"default.a", "default.c", "default.p", "default.q"}) {
    const Project project = project_of(files);
    REQUIRE(project.find(first));
    CHECK(text_of(project.find("default.c")) == "managed text (x bigint, k string)");
    CHECK(text_of(project.find("default.p")) == "managed text (i int, j int)");
  }
}

TEST_CASE("migrations apply in the order of their numbers, except to themselves") {
  const Project project = project_of({{"V10__rename.hql", "ALTER TABLE t CHANGE b c int"},
                                      {"V9__add.hql", "ALTER TABLE t ADD COLUMNS (b int)"},
                                      {"schema/t.hql", "CREATE TABLE t (a int)"}});
  CHECK(text_of(project.find("default.t")) == "managed text (a int, c int)");
  CHECK(text_of(Catalog(project, "default", "V10__rename.hql").find("", "t")) == "managed text (a int, b int)");
  CHECK(Catalog(project, "default", "schema/t.hql").find("", "t") == nullptr);
}

TEST_CASE("variables name tables only where that is certain") {
  const Project project = project_of({{"a.hql",
                                       "CREATE TABLE ${db}.t (a int); CREATE TABLE ${scratch} (a int);"
                                       "CREATE TABLE {{ area }}.u_${tier} (a int)"}},
                                     {.variables = {{"area", "shop"}, {"tier", "gold"}}});
  CHECK(project.names() == std::vector<std::string>{"${db}.t", "shop.u_gold"});
  CHECK(text_of(project.find("shop.u_gold")) == "managed text (a int)");
}

TEST_CASE("the configuration's facts and settings reach declared tables") {
  const Project project = project_of({{"a.hql", "CREATE TABLE t (a int) PARTITIONED BY (d int)"}},
                                     {.settings = {{"hive.default.fileformat", "SequenceFile"}}, .database = "shop"},
                                     {.facts = {{"T", "gzip", 30}}, .database = "shop"});
  const auto table = project.find("shop.t");
  REQUIRE(table);
  CHECK(text_of(table) == "managed sequencefile (a int) by (d int) partitions=30");
  CHECK(table->compression == "gzip");
}

TEST_CASE("a description outranks DDL, and DDL takes described columns' statistics") {
  const auto statistics =
      std::make_shared<const Document>(Document{"s.txt",
                                                "DESC FORMATTED t;\nb\tint\n# Detailed Table Information\nDESC "
                                                "FORMATTED u a;\ncol_name\ta\ndata_type\tint\nmin\t\n"
                                                "distinct_count\t7\n"});
  const Project project =
      project_of({{"a.hql", "CREATE TABLE t (a int); CREATE TABLE u (a int)"}}, {}, {.descriptions = {statistics}});
  CHECK(text_of(project.find("default.t")) == "managed unknown (b int)");
  CHECK(project.find("default.t")->declared_at->path == "a.hql");
  CHECK(text_of(project.find("default.u")) == "managed text (a int distinct=7)");
}

TEST_CASE("threads that ask for a table at once get the same one") {
  const Project project = project_of({{"a.hql", "CREATE TABLE t (a int)"}});
  std::vector<std::shared_ptr<const Table>> found(8);
  std::vector<std::thread> threads;
  for (auto& table : found) threads.emplace_back([&] { table = project.find("default.t"); });
  for (std::thread& thread : threads) thread.join();
  REQUIRE(found.front());
  for (const auto& table : found) CHECK(table == found.front());
}

TEST_CASE("the statistics script quotes names, and leaves out those that it cannot pass on") {
  const std::map<std::string, Questions> tables = {{"shop.order", {}}, {"${db}.t", {}}, {"a.b;\nDROP TABLE c", {}}};
  const std::string script = stats_script(tables, Release::V3_1);
  CHECK(script.find("-- Left out: ${db}.t (give its variables with --hivevar)\n-- Left out: a.b  DROP TABLE c\n"
                    "SET hivevar:hive_advisor_table=shop.order;\nSET hivevar:hive_advisor_table;\n"
                    "DESC FORMATTED shop.`order`;\n") != std::string::npos);
  CHECK(script.find("DROP") == script.rfind("DROP"));
  CHECK(partition_name({"dt", "hr"}, {"2025-01-31", "07"}) == "dt=2025-01-31/hr=07");
  CHECK(partition_name({"dt"}, {"x'); DROP TABLE c"}).empty());
  const std::string old = stats_script(tables, Release::V0_9);
  CHECK(old.find("USE shop;\n") < old.find("DESC FORMATTED `order`;"));
  CHECK(old.find("DESC FORMATTED `order`;") != std::string::npos);
}

}  // namespace
}  // namespace advisor::catalog
