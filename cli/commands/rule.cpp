#include <fmt/format.h>

#include <algorithm>

#include "advisor/advisor.h"
#include "advisor/render.h"
#include "commands/commands.h"
#include "system/terminal.h"

namespace advisor::cli {

Exit run_rule(const Arguments& arguments) {
  const std::vector<RuleInfo> rules = list_rules();
  if (!arguments.name.empty()) {
    print(std::ranges::find(rules, known_rule(arguments.name), &RuleInfo::name)->page);
    return Exit::Clean;
  }
  std::size_t width = 0;
  for (const RuleInfo& rule : rules) width = std::max(width, rule.name.size());
  for (const RuleInfo& rule : rules) {
    print(fmt::format("{:<{}}  {:<7}  {}{}\n", rule.name, width, to_string(rule.severity), rule.summary,
                      rule.on_by_default ? "" : " Off by default."));
  }
  return Exit::Clean;
}

}  // namespace advisor::cli
