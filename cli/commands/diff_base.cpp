#include "commands/diff_base.h"

#include <algorithm>
#include <map>
#include <set>
#include <tuple>
#include <utility>

#include "advisor/review.h"
#include "commands/batch.h"
#include "project/revision.h"
#include "system/files.h"

namespace advisor::cli {
namespace {

/// A whole project at one time.
struct Side {
  Side(const Flags& flags, const std::string& root)
      : batch(flags, {root}), project(batch.workspace().project_of(canonical(root))) {
    batch.allow_no_script();
    batch.add_schema();
    tables = batch.workspace().catalog(project).declared_tables();
  }

  /// Both sides' reports go by their paths from `root` in the working tree.
  void check(const std::vector<std::string>& changed, const std::string& root) {
    const auto label = [&](const std::string& name) { return shortest(absolute(name, root)); };
    reports = batch.report([&](Input& input) {
      if (input.script.project == &project) input.setup.options.changed_tables = changed;
      Report report = input.check({.plans = true, .costs = true, .flows = true});
      report.document.path = label(project.name_of(input.script.project->path_of(input.script.name)));
      return report;
    });
    for (TableInfo& table : tables) {
      if (table.declared_at) table.declared_at->path = label(table.declared_at->path);
    }
  }

  Batch batch;
  const Project& project;
  std::vector<TableInfo> tables;
  std::vector<Report> reports;
};

/// By the later path.
using ReportPairs = std::map<std::string, std::pair<const Report*, const Report*>>;

/// Takes a file that is gone and one that is new for one that has moved, if they alone have that key.
template <typename Key>
void join_moved(ReportPairs& pairs, const Key& key_of) {
  std::map<std::string_view, std::pair<std::vector<const Report*>, std::vector<const Report*>>> unpaired;
  for (const auto& [path, pair] : pairs) {
    if (pair.second == nullptr) unpaired[key_of(*pair.first)].first.push_back(pair.first);
    if (pair.first == nullptr) unpaired[key_of(*pair.second)].second.push_back(pair.second);
  }
  for (const auto& [key, sides] : unpaired) {
    const auto& [gone, added] = sides;
    if (key.empty() || gone.size() != 1 || added.size() != 1) continue;
    pairs.erase(gone.front()->document.path);
    pairs[added.front()->document.path].first = gone.front();
  }
}

ReportPairs pair_up(const std::vector<Report>& before, const std::vector<Report>& after) {
  ReportPairs pairs;
  for (const Report& report : before) pairs[report.document.path].first = &report;
  for (const Report& report : after) pairs[report.document.path].second = &report;
  join_moved(pairs, [](const Report& report) { return std::string_view(report.document.text); });
  join_moved(pairs, [](const Report& report) {
    const std::string_view path = report.document.path;
    return path.substr(path.rfind('/') + 1);
  });
  return pairs;
}

}  // namespace

std::optional<Comparison> compare_with_base(const Arguments& arguments, const Flags& later) {
  if (arguments.paths.size() > 1) throw Failure("--base takes the place of the earlier path, so give one path at most");
  const std::string place = canonical(arguments.paths.empty() ? "." : arguments.paths.front());
  if (!exists(place)) throw Failure(arguments.paths.front(), "no such file or folder");
  Workspace workspace(arguments.flags);
  const Project& project = workspace.project_of(is_folder(place) ? place : parent(place));
  const std::string root = canonical(project.path_of("."));
  const Revision revision(*arguments.base, project);

  Side after(later, shortest(root));
  std::optional<Side> before;
  std::vector<std::string> changed;
  try {
    before.emplace(revision.moved(arguments.flags), revision.path_of(root));
    changed = changed_tables(before->tables, after.tables);
    before->check(changed, root);
  } catch (const Failure& failure) {
    throw Failure(revision.reworded(failure.what()));
  }
  after.check(changed, root);
  if (std::max(before->batch.exit(), after.batch.exit()) == Exit::Trouble) return std::nullopt;
  if (before->reports.empty() && after.reports.empty())
    throw Failure("no script to compare. Set `include` in hive-advisor.toml");

  const ReportPairs pairs = pair_up(before->reports, after.reports);
  Comparison comparison{before->batch.run(false).target, after.batch.run(false).target, std::ssize(pairs),
                        compare_tables({before->tables, before->reports}, {after.tables, after.reports})};
  std::set<std::pair<std::string, std::uint32_t>> broken_views;
  for (const Change& change : comparison.changes) {
    if (change.kind == ChangeKind::ViewBroken) broken_views.emplace(change.file, change.line);
  }
  for (const auto& [path, pair] : pairs) {
    const Report missing{.document = {path}};
    for (Change& change :
         compare(pair.first != nullptr ? *pair.first : missing, pair.second != nullptr ? *pair.second : missing)) {
      const bool breaks = change.regression && change.effect == Effect::Fails;
      if (breaks ? broken_views.contains({change.file, change.line}) : !is_within(canonical(path), place)) continue;
      comparison.changes.push_back(std::move(change));
    }
  }
  std::ranges::stable_sort(comparison.changes, {}, &Change::file);
  return comparison;
}

}  // namespace advisor::cli
