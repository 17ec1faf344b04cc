#include "logical/bind/bind.h"

#include <doctest/doctest.h>

#include <algorithm>
#include <string>
#include <vector>

#include "logical/cbo/optimize.h"
#include "logical/traverse.h"
#include "source/ascii.h"
#include "testing/analyzed.h"

namespace advisor::logical {
namespace {

using testing::Analyzed;

constexpr const char* kTables = R"(
CREATE TABLE t (a int, b string, c double);
CREATE TABLE u (a int, d decimal(10,2));
CREATE TABLE p (x int, y string) PARTITIONED BY (day string, hour int);
CREATE TABLE n (s struct<f:int,g:array<string>>, m map<string,bigint>, l array<struct<k:date,v:float>>);
CREATE TABLE acid (k int, v string) PARTITIONED BY (day string) STORED AS ORC TBLPROPERTIES ('transactional'='true');
CREATE VIEW v (one, two) AS SELECT a, upper(b) FROM t;
)";

Analyzed analyzed(const std::string& text, Release version = Release::V4_0) {
  return Analyzed(text, {.ddl = kTables, .options = testing::options_for(version, Engine::Tez)});
}

const BoundQuery& bound(const Analyzed& script) {
  script.plan();
  return *script.last().bound;
}

template <typename Items, typename Spell>
std::string joined(const Items& items, const Spell& spell) {
  std::string text;
  for (const auto& item : items) text += (text.empty() ? "" : " ") + spell(item);
  return text;
}

/// "Project(Filter(default.t))"
std::string shape(const Relation& relation) {
  static const std::vector<std::string> names{"Scan",      "Values",    "Filter", "Project", "Join",
                                              "Aggregate", "Window",    "Sort",   "Limit",   "Set",
                                              "Generate",  "Transform", "Block"};
  if (const auto* scan = relation.as<Scan>()) return scan->name.substr(scan->name.find('.') + 1);
  const std::string inputs = joined(relation.inputs, [](const RelationPtr& input) { return shape(*input); });
  return names.at(relation.node.index()) + (inputs.empty() ? "" : "(" + inputs + ")");
}

std::string shapes(const BoundQuery& query) {
  return joined(query.outputs, [](const Output& output) { return shape(*output.rows); });
}

/// "a:int b:string"
std::string schema(const BoundQuery& query) {
  const Output& output = query.outputs.front();
  REQUIRE(output.names.size() == output.rows->output.size());
  std::size_t place = 0;
  return joined(output.rows->output, [&](ColumnId column) {
    return output.names[place++] + ":" + catalog::to_string(query.columns[column].type);
  });
}

/// Every column that a relation reads must come from its inputs, or from those of a query that encloses it.
void check_columns(const Relation& relation, std::vector<ColumnId> visible, const Columns& columns) {
  for (const RelationPtr& input : relation.inputs) {
    check_columns(*input, visible, columns);
    if (relation.is<SetOperation>()) CHECK(input->output.size() == relation.output.size());
  }
  for (const RelationPtr& input : relation.inputs)
    visible.insert(visible.end(), input->output.begin(), input->output.end());
  for_each_expr(relation, [&](const ExprPtr& expr) {
    for_each_part(*expr, [&](const Expr& part) {
      if (part.subquery) check_columns(*part.subquery, visible, columns);
      if (part.kind != ExprKind::Column) return;
      CAPTURE(columns[part.column].name);
      CHECK(std::ranges::count(visible, part.column) > 0);
    });
  });
}

void check_columns(const Analyzed& script) {
  const BoundQuery optimized = optimize(bound(script), script.last().before.settings);
  for (const BoundQuery* query : {&bound(script), &optimized}) {
    for (const Output& output : query->outputs) check_columns(*output.rows, {}, query->columns);
  }
}

struct Case {
  const char* text;
  const char* expected;
};

template <typename Describe>
void check_cases(std::initializer_list<Case> cases, const Describe& describe, Release version = Release::V4_0) {
  for (const Case& each : cases) {
    const std::string text = each.text;
    CAPTURE(text);
    const Analyzed script = analyzed(text, version);
    CHECK(describe(bound(script)) == each.expected);
    check_columns(script);
  }
}

TEST_CASE("a query block becomes the relations of its clauses") {
  check_cases(
      {
          {"SELECT 1", "Project(Values)"},
          {"SELECT a FROM t WHERE c > 0 ORDER BY a LIMIT 3", "Limit(Sort(Project(Filter(t))))"},
          {"SELECT a FROM t ORDER BY c", "Project(Sort(Project(t)))"},
          {"SELECT a + 1 AS z FROM t ORDER BY a + 1, z, 1", "Sort(Project(t))"},
          {"SELECT DISTINCT b FROM t", "Aggregate(Project(t))"},
          {"SELECT lower(b), sum(c) AS s FROM t GROUP BY lower(b) HAVING s > 1", "Project(Filter(Aggregate(t)))"},
          {"SELECT b FROM t GROUP BY b ORDER BY count(*)", "Project(Sort(Project(Aggregate(t))))"},
          {"SELECT b, my_udaf(c) FROM t GROUP BY b", "Project(Aggregate(t))"},
          {"SELECT b, grouping(b), grouping__id FROM t GROUP BY ROLLUP (b, a)", "Project(Aggregate(t))"},
          {"SELECT b, sum(sum(c)) OVER w FROM t GROUP BY b WINDOW w AS (ORDER BY b)", "Project(Window(Aggregate(t)))"},
          {"SELECT a FROM t QUALIFY rank() OVER (ORDER BY c) = 1", "Project(Filter(Window(t)))"},
          {"SELECT TRANSFORM (a) USING 'cat' AS z FROM t CLUSTER BY z", "Sort(Transform(t))"},
          {"SELECT k FROM n LATERAL VIEW explode(m) e AS k, w", "Project(Generate(n))"},
          {"SELECT t.b FROM t LEFT SEMI JOIN u ON t.a = u.a JOIN p ON a = x", "Project(Join(Join(t u) p))"},
          {"SELECT a FROM t UNION ALL SELECT a FROM u UNION ALL SELECT x FROM p ORDER BY a",
           "Sort(Project(Set(Project(t) Project(u) Project(p))))"},
          {"SELECT a FROM t UNION SELECT a FROM u EXCEPT SELECT x FROM p",
           "Project(Set(Set(Project(t) Project(u)) Project(p)))"},
          {"WITH t AS (SELECT a FROM t) SELECT * FROM t x, t y", "Project(Join(Block(Project(t)) Block(Project(t))))"},
          {"WITH x AS (SELECT * FROM y), y AS (SELECT a FROM u) SELECT a FROM x",
           "Project(Block(Project(Block(Project(u)))))"},
          {"SELECT two FROM v", "Project(Block(Project(t)))"},
          {"SELECT a FROM t WHERE c > ALL (SELECT d FROM u WHERE u.a = t.a)", "Project(Filter(t))"},
          {"SELECT b FROM t GROUP BY b HAVING EXISTS (SELECT 1 FROM u WHERE d = max(t.c))",
           "Project(Filter(Aggregate(t)))"},
          {"SELECT a FROM noop(ON t PARTITION BY b)", "Project(Project(Window(t)))"},
          {"FROM t INSERT INTO u SELECT a, c INSERT INTO u SELECT a, sum(c) GROUP BY a",
           "Project(t) Project(Aggregate(t))"},
          {"INSERT INTO u VALUES (1, 2), (3, 4)", "Project(Values)"},
          {"ANALYZE TABLE p PARTITION (day = 'x', hour) COMPUTE STATISTICS FOR COLUMNS",
           "Project(Aggregate(Filter(p)))"},
      },
      shapes);
}

TEST_CASE("changes become inserts") {
  constexpr const char* kMerge =
      "MERGE INTO acid USING t ON k = a WHEN MATCHED AND c > 0 THEN DELETE WHEN MATCHED THEN UPDATE SET v = b "
      "WHEN NOT MATCHED THEN INSERT VALUES (a, b, 'x')";
  const auto writes = [](const BoundQuery& query) {
    return joined(query.outputs, [](const Output& output) {
      static const std::vector<std::string> modes{"overwrite", "append", "update", "delete"};
      if (output.destination.cardinality_check) return std::string("check");
      return modes.at(static_cast<std::size_t>(output.destination.mode)) + ":" +
             std::to_string(output.rows->output.size());
    });
  };
  check_cases({{"UPDATE acid SET v = 'x' WHERE k = 1", "update:4"},
               {"DELETE FROM acid WHERE k IN (SELECT a FROM t)", "delete:2"},
               {kMerge, "delete:2 append:3 update:4 check"}},
              writes, Release::V3_1);
  check_cases({{"UPDATE acid SET v = 'x' WHERE k = 1", "append:3 delete:2"},
               {kMerge, "delete:2 delete:2 append:3 append:3 check"}},
              writes);
}

TEST_CASE("columns get Hive's names and types") {
  check_cases(
      {
          {"SELECT * FROM p", "x:int y:string day:string hour:int"},
          {"SELECT * FROM v", "one:int two:string"},
          {"SELECT * FROM t JOIN u USING (a)", "a:int b:string c:double d:decimal(10,2)"},
          {"SELECT 1Y, 3000000000, 1.50, 1e3, -2L, NULL",
           "_c0:tinyint _c1:bigint _c2:decimal(3,2) _c3:double _c4:bigint _c5:void"},
          {"SELECT a / a, a + c, b + 1, a DIV 2 FROM t", "_c0:double _c1:double _c2:double _c3:bigint"},
          {"SELECT d * d, d + a FROM u", "_c0:decimal(21,4) _c1:decimal(13,2)"},
          {"SELECT sum(d), avg(d), sum(a), count(*), collect_set(a) FROM u",
           "_c0:decimal(20,2) _c1:decimal(14,6) _c2:bigint _c3:bigint _c4:array<int>"},
          {"SELECT s.f, n.s.g[0], m['k'], l.k FROM n", "f:int _c1:string _c2:bigint k:array<date>"},
          {"SELECT CASE a WHEN 1 THEN a ELSE c END, my_udf(a), int(b), to_date(b) FROM t",
           "_c0:double _c1:unknown b:int _c3:date"},
          {"SELECT explode(m) FROM n", "key:string value:bigint"},
          {"SELECT e.* FROM n LATERAL VIEW inline(l) e", "k:date v:float"},
          {"SELECT stack(2, 1, 'a', 2, 'b')", "col0:int col1:string"},
          {"SELECT a FROM t UNION ALL SELECT c FROM t", "a:double"},
          {"SET hive.support.quoted.identifiers=none; SELECT `(day|hour)?+.+` FROM p", "x:int y:string"},
          {"INSERT INTO u (d) SELECT c FROM t", "_c0:int c:double"},
      },
      schema);
  check_cases({{"SELECT 1.5, to_date(b) FROM t", "_c0:double _c1:string"}}, schema, Release::V1_2);
}

TEST_CASE("unknown tables have the columns that are named") {
  check_cases(
      {
          {"SELECT * FROM other", "*:unknown"},
          {"SELECT z FROM (SELECT DISTINCT * FROM other ORDER BY w LIMIT 9) s WHERE y = 1", "z:unknown"},
          {"SELECT z FROM (SELECT * FROM o1 UNION ALL SELECT * FROM o2) s GROUP BY z", "z:unknown"},
          {"SELECT a, b FROM t UNION ALL SELECT * FROM other", "a:unknown b:unknown"},
          {"WITH w (i, j) AS (SELECT * FROM other) SELECT * FROM w", "i:unknown j:unknown"},
          {"SELECT z, b FROM t JOIN other o ON t.a = o.a", "z:unknown b:string"},
          {"SELECT z FROM (SELECT ${columns} FROM t) s", "z:unknown"},
          {"SELECT z FROM t LATERAL VIEW my_udtf(a) e", "z:unknown"},
          {"SELECT a, count(*) FROM t GROUP BY ${keys}", "a:int _c1:bigint"},
      },
      schema);

  SUBCASE("the sides of an equality are guessed to be different tables") {
    const Analyzed script = analyzed("SELECT 1 FROM o1, o2 WHERE id = parent");
    const BoundQuery& query = bound(script);
    const auto names = [&](const RelationPtr& scan) {
      return joined(scan->output, [&](ColumnId column) { return query.columns[column].name; });
    };
    const Relation& join = *query.outputs[0].rows->inputs[0]->inputs[0];
    CHECK(joined(join.inputs, names) == "* id * parent");
    CHECK(query.guessed.size() == 2);
  }
}

TEST_CASE("a name is unresolved only where Hive must fail") {
  const auto unresolved = [](const BoundQuery& query) {
    std::vector<Refusal> names = query.refusals;
    std::erase_if(names, [](const Refusal& refusal) { return refusal.kind != Refusal::Kind::Name; });
    return joined(names, [](const Refusal& refusal) {
      return std::string(source::split(refusal.message, '`').at(1)) + (refusal.code == 10007 ? "?" : "");
    });
  };
  check_cases(
      {
          {"SELECT z, t.y, q.a FROM t", "z t.y q.a"},
          {"SELECT a FROM t JOIN u ON t.a = u.a", "a?"},
          {"SELECT a + 1 AS z FROM t WHERE z > 0", "z"},
          {"SELECT d FROM t LEFT SEMI JOIN u ON t.a = u.a", "d"},
          {"SELECT b FROM v", "b"},
          {"WITH w AS (SELECT z FROM t) SELECT 1 FROM w x, w y", "z"},
          {"SELECT t.z FROM t, other", "t.z"},
          {"INSERT INTO u (a, z) VALUES (1, 2)", "z"},
          {"UPDATE acid SET z = 1", "z"},
          {"SELECT a FROM t JOIN u ON t.a = u.a GROUP BY t.a, u.a", "a?"},
          {"SELECT sum(a) FROM t JOIN u ON t.a = u.a GROUP BY t.a", "a?"},
          {"SELECT a + 1, sum(d) FROM t JOIN u ON t.a = u.a GROUP BY u.a HAVING a > 1", ""},
          {"SELECT z FROM t, other", ""},
          {"SELECT b_${suffix}, input__file__name FROM t", ""},
          {"SELECT t.a FROM t JOIN u ON t.a = u.a ORDER BY a", ""},
          {"SELECT a FROM t WHERE EXISTS (SELECT 1 FROM u WHERE d = c AND a = t.a)", ""},
      },
      unresolved);
}

TEST_CASE("partition values follow the table's order") {
  const auto keys = [](const BoundQuery& query) {
    return joined(query.outputs[0].destination.partition,
                  [](const PartitionValue& key) { return key.key + (key.value ? "=" + key.value->name : ""); });
  };
  check_cases({{"INSERT INTO p PARTITION (hour, day = '${day}') SELECT a, b, a FROM t", "day=${day} hour"},
               {"INSERT INTO p SELECT a, b, b, a FROM t", "day hour"},
               {"INSERT INTO other PARTITION (z = 1, y) SELECT * FROM t", "z=1 y"}},
              keys);
}

/// `pattern` for each number from 1 to `count`, with # standing for the number and @ for the one before.
std::string repeated(int count, std::string_view pattern) {
  std::string text;
  for (int i = 1; i <= count; ++i) {
    for (const char c : pattern) {
      text += c == '#' || c == '@' ? std::to_string(c == '#' ? i : i - 1) : std::string(1, c);
    }
  }
  return text;
}

TEST_CASE("a statement past a limit is refused") {
  const auto refusal = [](const std::string& text) { return analyzed(text).last().not_analyzed.value_or("planned"); };
  const auto mentions = [](const char* words) { return doctest::Contains(words); };
  CHECK(refusal("CREATE VIEW v1 AS SELECT * FROM v2; CREATE VIEW v2 AS SELECT * FROM v1; SELECT * FROM v1").c_str() ==
        mentions("default.v1 -> default.v2 -> default.v1"));
  CHECK(refusal("WITH w0 AS (SELECT 1 a)" + repeated(40, ", w# AS (SELECT x.a FROM w@ x, w@ y)") + " SELECT * FROM w40")
            .c_str() == mentions("100,000 operators"));
  CHECK(refusal("WITH w0 AS (SELECT 1 a)" + repeated(2'000, ", w# AS (SELECT a FROM w@)") + " SELECT * FROM w2000")
            .c_str() == mentions("nested too deeply"));
}

TEST_CASE("long lists are planned") {
  for (const std::string& text : {"SELECT b FROM t WHERE a = 0" + repeated(10'000, " OR a = #"),
                                  "SELECT b FROM t WHERE a IN (0" + repeated(100'000, ",#") + ")",
                                  "SELECT 0 FROM t" + repeated(1'000, " UNION ALL SELECT # FROM t")}) {
    CHECK_NOTHROW(analyzed(text).plan());
  }
}

}  // namespace
}  // namespace advisor::logical
