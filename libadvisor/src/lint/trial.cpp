#include "lint/trial.h"

#include <algorithm>
#include <limits>
#include <utility>

namespace advisor::lint {
namespace {

// A statement with more findings of one rule has their first fixes tried together.
constexpr std::size_t kMostSeparateTrials = 4;
constexpr std::size_t kBytesPerFileByte = 8;
constexpr std::size_t kBytesForAnyFile = 500'000;
constexpr source::Range kEverything{0, std::numeric_limits<std::uint32_t>::max()};

/// The statements that Hive would not parse, or that we cannot follow.
std::size_t count_unread(std::span<const analysis::AnalyzedStatement> statements) {
  return static_cast<std::size_t>(std::count_if(statements.begin(), statements.end(), [](const auto& statement) {
    return statement.parse_error || statement.not_analyzed || statement.internal_error;
  }));
}

/// A short statement that changes a wide table is tried on a copy of all its columns.
std::size_t columns_changed_by(const analysis::AnalyzedStatement& statement) {
  if (statement.query || statement.writes.empty()) return 0;
  const auto table = statement.before.catalog.find(statement.writes.front());
  return table ? table->columns.size() : 0;
}

/// Puts the edits of several fixes in order. False if two of them collide.
bool arrange(std::vector<source::Edit>& edits) {
  std::stable_sort(edits.begin(), edits.end(),
                   [](const auto& a, const auto& b) { return a.range.begin < b.range.begin; });
  return std::adjacent_find(edits.begin(), edits.end(),
                            [](const auto& a, const auto& b) { return b.range.begin < a.range.end; }) == edits.end();
}

const analysis::AnalyzedStatement* first_query(const analysis::Script& script) {
  const auto found = std::find_if(script.statements.begin(), script.statements.end(),
                                  [](const auto& statement) { return statement.query; });
  return found == script.statements.end() ? nullptr : &*found;
}

/// Nothing if the fix does not keep its promise. A fault in the rule's test of that costs only the fix.
std::optional<std::string> effect_of(const Proposal& proposal, const analysis::AnalyzedStatement* query) {
  if (!proposal.effect) return "";
  try {
    return query != nullptr ? proposal.effect(*query) : std::nullopt;
  } catch (const std::exception&) {
    return std::nullopt;
  }
}

}  // namespace

Trials::Trials(Examiner& original, Rules rules)
    : original_(original),
      rules_(rules),
      bytes_left_(kBytesForAnyFile + kBytesPerFileByte * original.script().document->text.size()) {}

std::vector<std::vector<CheckedFix>> Trials::run(const Rule& rule, std::span<const Diagnosis* const> diagnoses) {
  std::vector<std::vector<CheckedFix>> passed(diagnoses.size());
  std::vector<Candidate> firsts;
  for (const Diagnosis* diagnosis : diagnoses) {
    if (!diagnosis->proposals.empty()) firsts.push_back({diagnosis, &diagnosis->proposals.front()});
  }
  if (auto together = firsts.size() > kMostSeparateTrials ? attempt(rule, firsts) : std::nullopt) {
    auto next = together->begin();
    for (std::size_t i = 0; i < diagnoses.size(); ++i) {
      if (!diagnoses[i]->proposals.empty()) passed[i].push_back(std::move(*next++));
    }
    return passed;
  }
  std::size_t tried = 0;
  for (std::size_t i = 0; i < diagnoses.size() && tried < kMostSeparateTrials; ++i) {
    if (!diagnoses[i]->proposals.empty()) ++tried;
    for (const Proposal& proposal : diagnoses[i]->proposals) {
      const Candidate alone{diagnoses[i], &proposal};
      if (auto checked = attempt(rule, {&alone, 1})) passed[i].push_back(std::move(checked->front()));
    }
  }
  return passed;
}

std::optional<std::vector<CheckedFix>> Trials::attempt(const Rule& rule, std::span<const Candidate> candidates) {
  const analysis::Script& script = original_.script();
  const std::string_view file = script.document->text;
  std::vector<source::Edit> edits;
  source::Range touched = candidates.front().diagnosis->range;
  for (const auto& [diagnosis, proposal] : candidates) {
    edits.insert(edits.end(), proposal->edits.begin(), proposal->edits.end());
    touched = cover(touched, diagnosis->range);
  }
  if (edits.empty() || !arrange(edits)) return std::nullopt;
  touched = cover(touched, cover(edits.front().range, edits.back().range));

  // Whole statements, with the comments before them, since those can change how a client cuts the text.
  const std::size_t first = statement_at(script, touched.begin);
  const std::size_t last = std::max(first, statement_at(script, std::max(touched.end, 1U) - 1));
  const source::Range replaced =
      cover(touched, {first == 0 ? 0 : script.statements[first - 1].source.end, script.statements[last].source.end});
  const auto is_template = [](const analysis::AnalyzedStatement& each) { return each.source.one_branch; };
  if (std::ranges::any_of(std::span(script.statements).subspan(first, last - first + 1), is_template))
    return std::nullopt;
  const std::size_t work = replaced.size() + columns_changed_by(script.statements[first]);
  if (work > bytes_left_) return std::nullopt;
  bytes_left_ -= work;

  for (source::Edit& edit : edits) edit.range = {edit.range.begin - replaced.begin, edit.range.end - replaced.begin};
  const Document fragment{script.document->path, source::apply_edits(replaced.of(file), edits)};
  const analysis::AnalyzedStatement& earlier = script.statements[first];
  const analysis::Script after = analysis::analyze(fragment, *script.options, earlier.before, &earlier);
  if (count_unread(after.statements) > count_unread(std::span(script.statements).subspan(first, last - first + 1))) {
    return std::nullopt;
  }
  Examiner edited(after);
  std::vector<std::string> new_costs;
  if (edited.count(rule, kEverything) + candidates.size() > original_.count(rule, replaced)) return std::nullopt;
  if (!harmless(edited, replaced, new_costs)) return std::nullopt;

  std::vector<CheckedFix> checked;
  for (const auto& [diagnosis, proposal] : candidates) {
    const std::optional<std::string> effect = effect_of(*proposal, first_query(after));
    if (!effect) return std::nullopt;
    const bool safe = new_costs.empty() && count_unread(after.statements) == 0 && is_proven(*proposal);
    checked.push_back({proposal, safe ? Safety::Safe : Safety::Unsafe, *effect, new_costs});
  }
  if (candidates.size() == 1 && candidates.front().diagnosis->effect.value_or(rule.effect) == Effect::Cost) {
    const auto [total, fresh] = totals_.try_emplace({first, last});
    if (fresh) total->second = total_cost_of(std::span(script.statements).subspan(first, last - first + 1));
    checked.front().saving = saving_between(total->second, after.statements);
  }
  return checked;
}

bool Trials::is_proven(const Proposal& proposal) {
  if (proposal.shape == nullptr || proposal.guessed) return false;
  if (!reading_) reading_ = reading_of(original_.script());
  if (reading_ != Reading::ThroughShell) return reading_ == Reading::Certain;
  return std::ranges::all_of(
      proposal.edits, [](const source::Edit& edit) { return edit.text.find_first_of("`\\") == std::string::npos; });
}

bool Trials::harmless(Examiner& edited, source::Range replaced, std::vector<std::string>& new_costs) {
  // The errors of a statement that did not parse before are not the fix's doing.
  const analysis::Script& script = original_.script();
  if (script.statements[statement_at(script, replaced.begin)].parse_error) return true;

  for (const Rule* rule : rules_) {
    const auto grew = [&](Severity least) {
      const std::size_t now = edited.count(*rule, kEverything, least);
      return now > 0 && now > original_.count(*rule, replaced, least);
    };
    if (rule->severity == Severity::Error && grew(Severity::Error)) return false;
    if (rule->cost_of_fixes && grew(Severity::Warning)) {
      new_costs.push_back("The fix brings on " + std::string(rule->name) + ": " +
                          edited.verdict(*rule).diagnoses.front().message);
    }
  }
  return edited.faults().empty();
}

}  // namespace advisor::lint
