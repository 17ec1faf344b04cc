#include "repository/dependents.h"

#include <algorithm>
#include <cstdlib>
#include <utility>

#include "advisor/review.h"
#include "api/catalog_state.h"
#include "api/file_check.h"
#include "api/guard.h"
#include "lint/lint.h"
#include "repository/mentions.h"
#include "rules/table.h"

namespace advisor {
namespace {

/// Keeps the findings that are gone once the changed tables are unknown.
void fill_for_dependent(Report& report, const Catalog& catalog, Options options) {
  std::vector<std::string> grave;
  for (const lint::Rule* rule : rules::all()) {
    const bool breaks = rule->effect == Effect::Fails || rule->effect == Effect::WrongResult;
    if (breaks && lint::is_on(*rule, options.rules)) grave.emplace_back(rule->name);
  }
  if (grave.empty()) return;
  options.rules.select = std::move(grave);
  options.rules.enable.clear();
  // Alternatives only ever make a finding milder, so they can wait for the last run.
  std::vector<Target> alternatives = std::exchange(options.alternatives, {});
  const auto run = [&](const Request& request, const std::vector<std::string>& unknown) {
    Report result{.target = options.target};
    api::check_file(report.document, {catalog, options, request, analysis::Depth::Bind, unknown}, result);
    return result;
  };
  const auto grave_findings = [&](const Request& request, const std::vector<std::string>& unknown) {
    std::vector<Finding> findings = run(request, unknown).findings;
    std::erase_if(findings, [](const Finding& finding) { return finding.severity == Severity::Note; });
    return findings;
  };
  const std::vector<Finding> with = grave_findings({.fixes_from = std::nullopt}, {});
  if (with.empty()) return;
  const Report without = run({.fixes_from = std::nullopt}, options.changed_tables);
  const auto stays = [&](const Finding& finding) {
    return std::ranges::any_of(without.findings, [&](const Finding& other) {
      return other.rule == finding.rule && other.range == finding.range;
    });
  };
  if (std::ranges::all_of(with, stays)) return;
  const std::vector<TableUse> uses = run({.findings = false, .tables = true, .fixes_from = std::nullopt}, {}).tables;
  options.alternatives = std::move(alternatives);
  for (Finding& finding : grave_findings({.fixes_from = Severity::Warning}, {})) {
    if (stays(finding)) continue;
    const TableUse* nearest = nullptr;
    const auto distance = [&](const TableUse& use) {
      return std::abs(std::int64_t{use.range.start.offset} - finding.range.start.offset);
    };
    for (const TableUse& use : uses) {
      const bool changed =
          std::ranges::count(options.changed_tables, use.name) > 0 && use.table && use.table->declared_at;
      if (changed && (nearest == nullptr || distance(use) < distance(*nearest))) nearest = &use;
    }
    if (nearest != nullptr) {
      const Location& place = *nearest->table->declared_at;
      finding.related.push_back(
          {place.range, "this script depends on " + nearest->name + ", which is declared here", place.path});
    }
    report.findings.push_back(std::move(finding));
  }
}

}  // namespace

Report check_dependent(Document document, const Catalog& catalog, const Options& options) noexcept {
  Report report{.document = std::move(document), .target = options.target, .checked = false};
  api::record_failure(report, catalog, options, api::guarded([&] { fill_for_dependent(report, catalog, options); }));
  return report;
}

Dependents find_dependents(const Catalog& catalog, std::span<const std::string> paths) noexcept {
  Dependents dependents;
  api::guarded([&] {
    const repository::Dependents found = repository::dependents_of(*catalog.state(), paths);
    dependents.tables.assign(found.tables.begin(), found.tables.end());
    for (const auto& file : found.files) dependents.paths.push_back(file->path);
  });
  return dependents;
}

std::vector<std::string> files_naming(const Catalog& catalog, const std::string& table) noexcept {
  std::vector<std::string> paths;
  api::guarded([&] {
    for (const auto& file : repository::files_naming(*catalog.state(), {table})) paths.push_back(file->path);
  });
  return paths;
}

}  // namespace advisor
