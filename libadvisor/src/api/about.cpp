#include "advisor/advisor.h"
#include "rules/table.h"
#include "source/wording.h"

namespace advisor {

std::vector<RuleInfo> list_rules() noexcept {
  std::vector<RuleInfo> infos;
  for (const lint::Rule* rule : rules::all()) {
    infos.push_back({.name = std::string(rule->name),
                     .summary = std::string(rule->summary),
                     .severity = rule->severity,
                     .on_by_default = rule->on_by_default,
                     .page = rules::page(*rule)});
    for (const lint::Threshold& threshold : rule->thresholds) {
      infos.back().thresholds.push_back({std::string(threshold.name), threshold.value});
    }
  }
  return infos;
}

std::optional<std::string> suggest(std::string_view name, std::span<const std::string> candidates) noexcept {
  return source::nearest(name, candidates);
}

std::string_view version() noexcept { return ADVISOR_VERSION; }

}  // namespace advisor
