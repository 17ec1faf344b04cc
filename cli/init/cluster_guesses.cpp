#include "init/cluster_guesses.h"

#include <algorithm>
#include <atomic>
#include <map>
#include <ranges>
#include <set>
#include <tuple>

#include "init/probe.h"
#include "system/parallel.h"
#include "system/text.h"

namespace advisor::cli {
namespace {

constexpr std::size_t kMostSampled = 400;

/// Clears marks evenly, until at most so many are left.
void thin_out(std::vector<char>& marks, std::size_t most) {
  const auto all = static_cast<std::size_t>(std::ranges::count(marks, 1));
  std::size_t seen = 0;
  for (char& mark : marks) {
    if (mark != 0 && all > most && (seen++ * most) % all >= most) mark = 0;
  }
}

/// Checks scripts for the guessed target and the alternatives so far, and then with one more.
class AlternativeTrials {
 public:
  AlternativeTrials(std::span<const Document> scripts, const Target& guessed)
      : scripts_(scripts),
        guessed_(guessed),
        catalog_({.schema = {scripts.begin(), scripts.end()}}),
        faulted_(scripts.size()) {
    in_parallel(scripts.size(), 0, "looking for findings",
                [&](std::size_t i) { faulted_[i] = count(scripts[i], adopted_).grave > 0 ? 1 : 0; });
    thin_out(faulted_, kMostTried);
  }

  void adopt(const Target& target) { adopted_.push_back(target); }

  /// Gives each candidate the scripts that it spares a finding.
  void note_scripts_eased(std::span<Alternative> candidates) {
    std::vector<std::vector<std::string>> eased(candidates.size(), std::vector<std::string>(scripts_.size()));
    in_parallel(scripts_.size(), 0, "trying alternatives", [&](std::size_t i) {
      const Counts before = faulted_[i] != 0 ? count(scripts_[i], adopted_) : Counts();
      faulted_[i] = before.grave > 0 ? 1 : 0;
      for (std::size_t c = 0; c < candidates.size(); ++c) {
        if (eases(candidates[c].target, scripts_[i], before)) eased[c][i] = scripts_[i].path;
      }
    });
    for (std::size_t c = 0; c < candidates.size(); ++c) {
      std::erase(eased[c], "");
      candidates[c].scripts = std::move(eased[c]);
    }
  }

 private:
  // Each trial checks a script several times, so only some of those with findings are tried.
  static constexpr std::size_t kMostTried = 150;

  struct Counts {
    std::ptrdiff_t refusals = 0;
    std::ptrdiff_t grave = 0;  ///< Errors and warnings, refusals included.
  };

  Counts count(const Document& script, std::vector<Target> alternatives) const {
    const Report report = report_of(script, guessed_, telling_rules(), std::move(alternatives), catalog_);
    const auto grave = [](const Finding& finding) { return finding.severity != Severity::Note; };
    return {std::ranges::count_if(report.findings, fails), std::ranges::count_if(report.findings, grave)};
  }

  /// Only a refusal tells of the release or the client: a script runs every night with its wrong rows.
  bool eases(const Target& candidate, const Document& script, const Counts& before) const {
    const auto telling = candidate.engine != guessed_.engine ? &Counts::grave : &Counts::refusals;
    std::vector<Target> alternatives = adopted_;
    alternatives.push_back(candidate);
    return before.*telling > 0 && count(script, std::move(alternatives)).*telling < before.*telling;
  }

  std::span<const Document> scripts_;
  Target guessed_;
  Catalog catalog_;  // What an engine changes shows only with the tables' DDL.
  std::vector<char> faulted_;
  std::vector<Target> adopted_;
};

}  // namespace

std::vector<std::string> find_site_settings(std::span<const Document> scripts, const Target& target) {
  std::vector<std::set<std::string>> keys(scripts.size());
  in_parallel(scripts.size(), 0, "looking for settings", [&](std::size_t i) {
    if (!has_any(scripts[i].text, {"hive."})) return;
    for (const Finding& finding : report_of(scripts[i], target, {.select = {"bad-setting"}}).findings) {
      if (const Evidence* key = evidence_of(finding, "unknown_key")) keys[i].insert(std::get<std::string>(key->value));
    }
  });
  return held_by_many(keys);
}

std::vector<std::string> find_site_switches(std::span<const Document> scripts, const Target& target) {
  std::vector<std::set<std::string>> keys(scripts.size());
  in_parallel(scripts.size(), 0, "looking for switches", [&](std::size_t i) {
    for (const Finding& finding : report_of(scripts[i], target, {.select = {"version-mismatch"}}).findings) {
      for (const Evidence& evidence : finding.evidence) {
        if (finding.severity == Severity::Warning && evidence.name.ends_with(".position.alias"))
          keys[i].insert(evidence.name);
      }
    }
  });
  return held_by_many(keys);
}

bool relies_on_nonstrict_mode(std::span<const Document> scripts, const Target& target) {
  std::atomic<int> setting = 0;
  std::atomic<int> relying = 0;
  in_parallel(scripts.size(), 0, "looking for dynamic partitions", [&](std::size_t i) {
    if (has_any(scripts[i].text, {"nonstrict"})) {
      ++setting;
    } else if (!report_of(scripts[i], target, {.select = {"dynamic-partition-mode"}}).findings.empty()) {
      ++relying;
    }
  });
  return relying >= kManyScripts && 4 * relying > setting;
}

std::vector<int> count_refused(std::span<const Document> scripts, std::span<const Target> targets) {
  const std::size_t sampled = std::min(scripts.size(), kMostSampled);
  std::vector<char> refused(targets.size() * sampled);
  RuleOptions rules = telling_rules();
  rules.ignore.emplace_back("client-split-hazard");  // A scheduler may cut the scripts itself, on any release.
  in_parallel(refused.size(), 0, "trying releases", [&](std::size_t i) {
    const Document& script = scripts[i % sampled * scripts.size() / sampled];
    const Report report = report_of(script, targets[i / sampled], rules);
    refused[i] = std::ranges::any_of(report.findings, fails) ? 1 : 0;
  });
  std::vector<int> counts(targets.size());
  for (std::size_t i = 0; i < refused.size(); ++i) counts[i / sampled] += refused[i];
  return counts;
}

std::vector<Alternative> find_alternatives(std::span<const Document> scripts, const Target& guessed,
                                           bool release_has_grounds, std::vector<Alternative> candidates) {
  AlternativeTrials trials(scripts, guessed);
  std::vector<Alternative> found;
  const auto direction = [&](const Alternative& other) {
    const Target& target = other.target;
    return std::tuple(target.engine == guessed.engine, target.client == guessed.client,
                      target.version > guessed.version);
  };
  const auto fewest_scripts = [&](const Alternative& other) -> std::size_t {
    // An earlier release, a later one, an engine and a client are doubt enough, unless many scripts need yet another.
    if (std::ranges::count(found, direction(other), direction) != 0) return kManyScripts;
    // One script may simply be wrong, but it tells more of the release than nothing does.
    return release_has_grounds || other.target.engine != guessed.engine || other.target.client != guessed.client ? 2
                                                                                                                 : 1;
  };
  while (!candidates.empty()) {
    trials.note_scripts_eased(candidates);
    std::erase_if(candidates, [&](const Alternative& each) { return each.scripts.size() < fewest_scripts(each); });
    if (candidates.empty()) break;
    const auto best = std::ranges::max_element(candidates, {}, [](const auto& each) { return each.scripts.size(); });
    trials.adopt(best->target);
    found.push_back(std::move(*best));
    candidates.erase(best);
  }
  return found;
}

std::vector<std::string> find_miscut(std::span<const Document> scripts, const Target& target,
                                     std::span<const Alternative> alternatives) {
  std::vector<Target> others;
  for (const Alternative& each : alternatives) others.push_back(each.target);
  std::vector<std::string> paths(scripts.size());
  in_parallel(scripts.size(), 0, "trying the client", [&](std::size_t i) {
    const Report report = report_of(scripts[i], target, {.select = {"client-split-hazard"}}, others);
    if (std::ranges::any_of(report.findings, fails)) paths[i] = scripts[i].path;
  });
  std::erase(paths, "");
  return paths;
}

std::optional<std::string> database_of_ddl(std::span<const Document> scripts) {
  constexpr std::size_t kFewestTables = 3;
  const std::size_t sampled = std::min(scripts.size(), kMostSampled);
  std::vector<std::vector<TableUse>> uses(sampled);
  in_parallel(sampled, 0, "looking for the database", [&](std::size_t i) {
    uses[i] = check(scripts[i * scripts.size() / sampled], Catalog(), {}, {.findings = false, .tables = true}).tables;
  });
  std::set<std::string> declared;
  std::size_t homeless = 0;
  for (const TableInfo& table : Catalog({.schema = {scripts.begin(), scripts.end()}}).declared_tables()) {
    declared.insert(table.name);
    homeless += table.name.starts_with("default.") ? 1 : 0;
  }
  std::map<std::string, std::set<std::string>> sought;  // By database.
  for (const TableUse& use : std::views::join(uses)) {
    const std::size_t dot = use.name.find('.');
    if (!declared.contains(use.name) && declared.contains("default" + use.name.substr(dot)))
      sought[use.name.substr(0, dot)].insert(use.name);
  }
  for (const auto& [database, tables] : sought) {
    const bool named = database.find_first_of("${") == std::string::npos;
    if (named && tables.size() >= kFewestTables && 2 * tables.size() > homeless) return database;
  }
  return std::nullopt;
}

}  // namespace advisor::cli
