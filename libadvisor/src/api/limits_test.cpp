// Past a limit one statement or file is refused and the rest is still checked. Below the limits, size is no excuse.
#include <doctest/doctest.h>
#include <fmt/format.h>
#include <pthread.h>

#include <algorithm>
#include <map>

#include "advisor/advisor.h"
#include "source/versions.h"
#include "testing/invariants.h"

namespace advisor {
namespace {

/// `pattern` for each number from 1, where {0} is the number and {1} the one before.
std::string repeat(int times, std::string_view pattern) {
  std::string text;
  for (int i = 1; i <= times; ++i) text += fmt::format(fmt::runtime(pattern), i, i - 1);
  return text;
}

std::string nest(int depth, std::string_view open, const std::string& core, std::string_view close) {
  return repeat(depth, open) + core + repeat(depth, close);
}

/// The text stands between a table's DDL and a plain query.
Report check_within(const std::string& text, const Options& options) {
  const Report report = check({"script.hql", "CREATE TABLE t (a int, b string) PARTITIONED BY (p int);\n" + text +
                                                 ";\nSELECT a FROM t WHERE p = 1"},
                              Catalog(), options, {.plans = true});
  CHECK(testing::fault_of(report) == "");
  CHECK(std::ranges::count(report.findings, "syntax-error", &Finding::rule) == 0);
  REQUIRE(!report.plans.empty());
  CHECK(report.plans.back().range.end.offset == report.document.text.size());
  return report;
}

std::string refusal_in(const Report& report) {
  const auto found = std::ranges::find(report.findings, "not-analyzed", &Finding::rule);
  return found == report.findings.end() ? "" : found->message;
}

void expect_refusal(const std::string& text, const std::string& words, const Options& options = {}) {
  const std::string refusal = refusal_in(check_within(text, options));
  INFO(text.substr(0, 200), "\nrefusal: ", refusal);
  CHECK(refusal.find(words) != std::string::npos);
}

void expect_plan(const std::string& text) {
  for (const Release version : {Release::V1_2, Release::V3_1}) {
    INFO(to_string(version), ": ", text.substr(0, 200));
    const Report report = check_within(text, {.target = default_target(version)});
    CHECK(refusal_in(report) == "");
    CHECK(report.planned == report.queries);
  }
}

TEST_CASE("nesting is followed to a depth of 200") {
  const auto nested = [](int depth) {
    return std::vector{"SELECT " + nest(depth, "(", "a", ")") + " FROM t",
                       "SELECT " + nest(depth, "abs(", "a", ")") + " FROM t",
                       "SELECT " + nest(depth, "CASE WHEN a = {0} THEN 1 ELSE ", "0", " END") + " FROM t",
                       "SELECT " + nest(depth, "- ", "a", "") + " FROM t",
                       "SELECT a FROM t WHERE " + nest(depth, "NOT ", "a = 1", ""),
                       nest(depth, "SELECT a FROM (", "SELECT a FROM t", ") q"),
                       "CREATE TABLE u (a " + nest(depth, "array<", "int", ">") + ")"};
  };
  for (const std::string& text : nested(190)) expect_plan(text);
  for (const std::string& text : nested(20'000)) expect_refusal(text, " deep");
  expect_refusal(nested(210).front(), "200");
}

TEST_CASE("deep nesting fits whatever stack the caller has") {
  for (const std::size_t kilobytes : {128, 7300}) {  // Far too little, and just enough to be used.
    bool planned = false;
    const auto call = [](void* result) -> void* {
      const std::string sum = nest(95, "abs(", "a", ")");
      const Report report =
          check({"script.hql", nest(95, "SELECT a FROM (", "SELECT " + sum + " a FROM t", ") q")}, Catalog(), {});
      *static_cast<bool*>(result) = report.planned == 1;
      return nullptr;
    };
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, kilobytes << 10);
    pthread_t thread{};
    REQUIRE(pthread_create(&thread, &attributes, call, &planned) == 0);
    pthread_join(thread, nullptr);
    pthread_attr_destroy(&attributes);
    CHECK(planned);
  }
}

TEST_CASE("long statements are simply checked") {
  expect_plan("SELECT a FROM t WHERE a = 0" + repeat(10'000, " OR a = {0}"));
  expect_plan("SELECT a FROM t WHERE a <> 0" + repeat(10'000, " AND a <> {0}"));
  expect_plan("SELECT a" + repeat(10'000, " + {0}") + " FROM t");
  expect_plan("SELECT a FROM t WHERE p IN (0" + repeat(100'000, ", {0}") + ")");
  expect_plan("SELECT a FROM t" + repeat(1'000, " UNION ALL SELECT a FROM t WHERE p = {0}"));
}

TEST_CASE("what doubles forty times is refused") {
  const auto variables = [](const std::string& first) {
    return "SET hivevar:v0=" + first + ";\n" + repeat(40, "SET hivevar:v{0}=${{v{1}}}${{v{1}}};\n");
  };
  expect_refusal(variables("1") + "SELECT ${v40}", "2 MB");
  Options given;
  for (int i = 1; i < 40; ++i) given.variables[fmt::format("v{}", i)] = fmt::format("${{v{0}}}${{v{0}}}", i - 1);
  given.variables["v0"] = "";
  expect_refusal("SELECT 1 ${v39}", "variables", given);

  expect_refusal("WITH c0 AS (SELECT a FROM t)" +
                     repeat(40, ", c{0} AS (SELECT a FROM c{1} UNION ALL SELECT a FROM c{1})") + " SELECT a FROM c40",
                 "100,000");
  expect_refusal("CREATE VIEW v0 AS SELECT a FROM t;\n" +
                     repeat(40, "CREATE VIEW v{0} AS SELECT x.a FROM v{1} x JOIN v{1} y ON x.a = y.a;\n") +
                     "SELECT a FROM v40",
                 "100,000");
}

TEST_CASE("an expression that doubles in each of forty subqueries is not written out") {
  expect_plan(nest(40, "SELECT a + a AS a FROM (", "SELECT a FROM t", ") q") + " WHERE a > 1");
}

TEST_CASE("cycles are refused") {
  expect_refusal("SET hivevar:a=${b};\nSET hivevar:b=x${a};\nSELECT '${b}'", "40");
  expect_refusal("CREATE VIEW v AS SELECT a FROM w;\nCREATE VIEW w AS SELECT a FROM v;\nSELECT a FROM v", "itself");
  const auto sourcing = [](const std::function<std::string(const std::string&)>& text_of) {
    return Options{.load_source = [text_of](std::string_view path, std::string_view /*from*/) {
      return Document{std::string(path), text_of(std::string(path))};
    }};
  };
  expect_refusal("source a", "itself",
                 sourcing([](const auto& path) { return path == "a" ? "source b" : "source a"; }));
  expect_refusal("source a", "16", sourcing([](const auto& path) { return "source " + path + "a"; }));
  const auto fan_out = [](const std::string& path) {
    return path.size() < 12 ? repeat(9, "source " + path + "{0};") : "";
  };
  expect_refusal("source a", "1,000", sourcing(fan_out));
}

TEST_CASE("one enormous line costs one statement") {
  expect_refusal("SELECT '" + std::string(3 << 20, 'x') + "'", "2 MB");
  expect_refusal("SELECT 1" + repeat(250'000, ",1"), "500,000");
  expect_plan("-- " + std::string(3 << 20, 'x') + "\nSELECT a FROM t");
}

TEST_CASE("a rule's findings past ten thousand are counted") {
  const Report report = check_within("SELECT '" + repeat(10'003, "${{v}}") + "'",
                                     {.variables_complete = true, .rules = {.select = {"unresolved-variable"}}});
  REQUIRE(report.findings.size() == 10'000);
  CHECK(report.findings.back().message.find("3 more such findings") != std::string::npos);
}

TEST_CASE("the statements past 150,000 get one note") {
  const Report report =
      check({"script.hql", repeat(150'002, "dfs;")}, Catalog(), {.rules = {.select = {"not-analyzed"}}});
  REQUIRE(report.findings.size() == 1);
  CHECK(report.findings[0].range.start.offset == 600'000);
}

TEST_CASE("a file that is too large, or is not text, gets one note") {
  std::string binary;
  for (unsigned i = 0; i < 100'000; ++i) binary += static_cast<char>(i * i >> 3);
  const std::map<std::string, std::string> files = {{"16 MB", std::string((16 << 20) + 1, ';')}, {"not text", binary}};
  for (const auto& [words, text] : files) {
    const Report report = check({"script.hql", text}, Catalog(), {});
    CHECK(report.findings.size() == 1);
    CHECK(refusal_in(report).find(words) != std::string::npos);
  }
}

}  // namespace
}  // namespace advisor
