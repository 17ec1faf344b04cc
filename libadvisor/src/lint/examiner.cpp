#include "lint/examiner.h"

#include <algorithm>
#include <exception>
#include <tuple>
#include <utility>

namespace advisor::lint {

std::size_t statement_at(const analysis::Script& script, std::uint32_t offset) {
  const auto& statements = script.statements;
  const auto found = std::partition_point(statements.begin(), statements.end() - 1,
                                          [&](const auto& statement) { return statement.source.end <= offset; });
  return static_cast<std::size_t>(found - statements.begin());
}

Examiner::Examiner(const analysis::Script& script) : script_(script) {
  std::size_t last_query = 0;
  for (std::size_t i = 0; i < script.statements.size(); ++i) {
    const analysis::Statement& statement = script.statements[i];
    const bool unread = statement.source.kind == script::Kind::Sql && !statement.ast;
    if (statement.query || unread || statement.source.kind == script::Kind::Source) last_query = i;
  }
  contexts_.reserve(script.statements.size());
  for (std::size_t i = 0; i < script.statements.size(); ++i)
    contexts_.emplace_back(script, i, i < last_query, current_);
}

void Examiner::run(const Rule& rule) {
  const auto guarded = [&](const Context& context, const auto& check) {
    try {
      check();
    } catch (const std::exception& error) {
      faults_.push_back(
          {context.statement().source.range, "The rule " + std::string(rule.name) + " failed: " + error.what()});
    }
  };
  if (rule.check != nullptr) {
    for (Context& context : contexts_) guarded(context, [&] { rule.check(context); });
  } else if (rule.check_script != nullptr && !contexts_.empty()) {
    guarded(contexts_.front(), [&] { rule.check_script(contexts_); });
  }
}

const Verdict& Examiner::verdict(const Rule& rule) {
  const auto [entry, fresh] = verdicts_.try_emplace(&rule);
  if (!fresh) return entry->second;
  run(rule);
  // Each use of a CTE is bound on its own, so a rule can meet the same text several times.
  const auto key = [](const Diagnosis& d) { return std::tie(d.range.begin, d.range.end, d.message); };
  auto& diagnoses = current_.diagnoses;
  std::stable_sort(diagnoses.begin(), diagnoses.end(), [&](const auto& a, const auto& b) { return key(a) < key(b); });
  diagnoses.erase(
      std::unique(diagnoses.begin(), diagnoses.end(), [&](const auto& a, const auto& b) { return key(a) == key(b); }),
      diagnoses.end());
  for (Diagnosis& diagnosis : diagnoses) diagnosis.at_most(rule.severity);
  return entry->second = std::exchange(current_, {});
}

std::size_t Examiner::count(const Rule& rule, source::Range in_file, Severity least) {
  const auto& diagnoses = verdict(rule).diagnoses;
  const auto first_from = [&](std::uint32_t offset) {
    return std::partition_point(diagnoses.begin(), diagnoses.end(),
                                [&](const auto& d) { return d.range.begin < offset; });
  };
  return static_cast<std::size_t>(std::count_if(first_from(in_file.begin), first_from(in_file.end),
                                                [&](const auto& d) { return d.severity >= least; }));
}

}  // namespace advisor::lint
