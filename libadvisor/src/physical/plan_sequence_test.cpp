#include "physical/plan_sequence.h"

#include <doctest/doctest.h>

#include <string>

#include "testing/analyzed.h"

namespace advisor::physical {
namespace {

/// "1 2<1": each stage's number, with those that it depends on.
std::string dependencies(const Plan& plan) {
  const auto number = [](const std::string& name) { return name.substr(name.find('-') + 1); };
  std::string text;
  for (const Stage& stage : plan.stages) {
    text += " " + number(stage.id);
    for (const std::string& parent : stage.depends_on) text += "<" + number(parent);
  }
  return text.substr(1);
}

// As Hive 3.1.3 explains it.
TEST_CASE("on Tez, a query waits for the DAG and the move of its materialized CTE") {
  const testing::Analyzed script(
      "SET hive.optimize.cte.materialize.threshold=2;"
      "WITH c AS (SELECT a, count(*) AS n FROM t GROUP BY a) "
      "INSERT OVERWRITE TABLE r SELECT * FROM c UNION ALL SELECT * FROM c UNION ALL SELECT * FROM c UNION ALL SELECT * "
      "FROM c",
      {.ddl = "CREATE TABLE t (a int, b string); CREATE TABLE r (a int, n bigint);",
       .options = testing::options_for(Release::V3_1, Engine::Tez)});
  CHECK(dependencies(script.plan()) == "1 2<1 4<2<0 5<4 3<5 6<3 0<1");
}

}  // namespace
}  // namespace advisor::physical
