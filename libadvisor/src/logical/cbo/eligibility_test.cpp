#include "logical/cbo/eligibility.h"

#include <doctest/doctest.h>

#include <string>

#include "testing/analyzed.h"

namespace advisor::logical {
namespace {

/// "no yes yes": whether 2.3, 3.1 and 4.0 optimize the query.
std::string verdicts(const std::string& query) {
  std::string text;
  for (const Release version : {Release::V2_3, Release::V3_1, Release::V4_0}) {
    const testing::Analyzed script(
        query, {.ddl = "CREATE TABLE t (a int, b string);", .options = testing::options_for(version, Engine::Tez)});
    script.plan();
    text += is_optimized(*script.last().bound, script.last().before.settings) ? " yes" : " no";
  }
  return text.substr(1);
}

// Each verdict is whether that release's EXPLAIN said "Plan optimized by CBO".
TEST_CASE("the cost-based optimizer gives up where Hive's does") {
  CHECK(verdicts("SELECT a, count(*) AS n FROM t GROUP BY a HAVING count(*) > 1") == "yes yes yes");
  CHECK(verdicts("SELECT a, count(*) AS n FROM t GROUP BY a HAVING n > 1") == "no no no");
  CHECK(verdicts("SELECT a, count(DISTINCT b) FROM t GROUP BY a HAVING count(*) > 1") == "no no yes");
  CHECK(verdicts("SELECT a, count(DISTINCT b), rank() OVER (ORDER BY a) FROM t GROUP BY a") == "no no yes");
  CHECK(verdicts("SELECT a FROM t WHERE a <=> b") == "no no yes");
}

}  // namespace
}  // namespace advisor::logical
