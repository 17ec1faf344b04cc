#include "logical/passes/passes.h"

#include <doctest/doctest.h>

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <functional>
#include <map>
#include <nlohmann/json.hpp>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "logical/cbo/rules.h"
#include "logical/compile.h"
#include "testing/analyzed.h"
#include "testing/graph_faults.h"
#include "testing/operator_text.h"
#include "testing/relation_text.h"
#include "testing/test_data.h"

// testdata/passes/README.md describes the cases.
namespace advisor::logical {
namespace {

testing::Setup setup_for(const std::string& version, const std::string& engine, const std::string& tables) {
  return {.statistics = testing::read_file(testing::test_data("recorded/" + tables)),
          .options = testing::options_for(release_of(parse_target(version).value()), parse_engine(engine).value())};
}

/// Compiles a statement again, checks it after every pass, and tells `seen` how to print it.
void trace_statement(const analysis::AnalyzedStatement& statement,
                     const std::function<void(std::string_view, const std::function<std::string()>&)>& seen) {
  const auto check = [&](std::string_view pass, const std::string& fault, const std::function<std::string()>& text) {
    if (!fault.empty())
      FAIL_CHECK("After '" << pass << "', " << fault << ":\n" << statement.source.text << '\n' << text());
    seen(pass, text);
  };
  const Trace trace{.after_rule =
                        [&](std::string_view rule, const Relation& rows, const Columns& columns) {
                          // Subqueries are still there at the start.
                          check(rule, rule.empty() ? "" : testing::fault_of(rows, columns),
                                [&] { return testing::text_of(rows, columns); });
                        },
                    .after_pass =
                        [&](std::string_view pass, const OperatorGraph& graph) {
                          check(pass, testing::fault_of(graph), [&] { return testing::text_of(graph); });
                        }};
  compile(*statement.bound, statement.before.settings, &trace);
}

/// What a case must end with: the statement before and after the first run of the pass that changes it.
std::string outcome_of(const std::string& pass, const std::string& target, const std::string& script) {
  const std::string version = target.substr(0, target.find(' '));
  const testing::Analyzed analyzed(
      script, setup_for(version, target.substr(version.size() + 1), "parcel-tables-" + version + ".txt"));
  analyzed.plan();
  std::string outcome = "--- not run\n";
  std::string before;
  trace_statement(analyzed.last(), [&](std::string_view name, const std::function<std::string()>& text) {
    const std::string after = text();
    if (name == pass && !outcome.starts_with("--- before")) {
      outcome = after == before ? "--- unchanged\n" : "--- before\n" + before + "--- after\n" + after;
    }
    before = after;
  });
  return outcome;
}

/// Checks the cases of one pass, and returns the file as it would be if they all held.
std::string run_cases(const std::string& pass, const std::string& file) {
  std::string updated;
  for (std::size_t start = 0; start < file.size();) {
    const std::size_t next = file.find("\n\n=== ", start);
    const std::size_t end = next == std::string::npos ? file.size() : next + 1;
    const std::string text = file.substr(start, end - start);
    start = end + 1;

    const std::size_t script = text.find('\n') + 1;
    const std::size_t expected = std::min(text.find("\n--- "), text.size() - 1) + 1;
    const std::string heading = text.substr(0, script);
    CAPTURE(heading);
    const std::string outcome =
        outcome_of(pass, text.substr(4, text.find(':') - 4), text.substr(script, expected - script));
    CHECK(outcome == text.substr(expected));
    updated += (updated.empty() ? "" : "\n") + text.substr(0, expected) + outcome;
  }
  return updated;
}

TEST_CASE("each pass does what its cases show") {
  std::set<std::string> passes;
  for (const auto& names : {rule_names(), pass_names()}) {
    for (const std::string_view name : names) passes.emplace(name);
  }
  for (const auto& entry : std::filesystem::directory_iterator(testing::test_data("passes"))) {
    if (entry.path().extension() != ".cases") continue;
    const std::string pass = entry.path().stem();
    CAPTURE(pass);
    CHECK_MESSAGE(passes.erase(pass) == 1, "There is no pass of this name.");
    const std::string updated = run_cases(pass, testing::read_file(entry.path()));
    CHECK_MESSAGE(updated.find("--- before") != std::string::npos, "No case shows it changing anything.");
    if (std::getenv("ADVISOR_UPDATE_CASES") != nullptr) std::ofstream(entry.path()) << updated;
  }
  for (const std::string& pass : passes) FAIL_CHECK(pass << " has no cases.");
}

TEST_CASE("the recorded statements are whole after every pass") {
  constexpr int kCasesOfEach = 40;
  for (const auto& entry : std::filesystem::directory_iterator(testing::test_data("recorded"))) {
    if (!entry.path().filename().string().starts_with("plans-")) continue;
    std::ifstream lines(entry.path());
    std::string script;
    nlohmann::json recorded;
    int count = 0;
    for (std::string line; count < kCasesOfEach && std::getline(lines, line); ++count) {
      recorded = nlohmann::json::parse(line);
      script += "RESET;\n";
      for (const auto& [key, value] : recorded["settings"].items()) {
        script += "SET " + key + "=" + value.get<std::string>() + ";\n";
      }
      script += "EXPLAIN " + recorded["sql"].get<std::string>() + ";\n";
    }
    const std::string recording = entry.path().stem();
    CAPTURE(recording);
    const testing::Analyzed analyzed(script,
                                     setup_for(recorded["hive_version"], recorded["engine"], recorded["tables"]));
    for (const analysis::AnalyzedStatement& statement : analyzed.script().statements) {
      if (!statement.plan) continue;
      trace_statement(statement, [](std::string_view, const auto&) {});
      --count;
    }
    CHECK(count == 0);
  }
}

TEST_CASE("the check of a graph finds what a pass can break") {
  const testing::Analyzed analyzed("SELECT town, count(*) FROM depots WHERE docks > 1 GROUP BY town",
                                   setup_for("3.1", "tez", "parcel-tables-3.1.txt"));
  const OperatorGraph whole = compile(*analyzed.last().bound, analyzed.last().before.settings);
  REQUIRE(testing::fault_of(whole).empty());
  const auto fault_after = [&](const std::function<void(OperatorGraph&)>& damage) {
    OperatorGraph graph = whole;
    damage(graph);
    return testing::fault_of(graph);
  };
  CHECK(fault_after([](OperatorGraph& graph) { graph.operators[0].output.pop_back(); }) ==
        "operator 1: no input has the column docks");
  CHECK(fault_after([](OperatorGraph& graph) { graph.operators[1].parents.clear(); }) ==
        "operator 0: a child does not list it once");
  CHECK(fault_after([](OperatorGraph& graph) { graph.scans.clear(); }) == "operator 0: the list of scans is wrong");
}

}  // namespace
}  // namespace advisor::logical
