#include "report/compare_behaviours.h"

#include <fmt/format.h>

#include <cstdint>
#include <deque>
#include <map>
#include <set>
#include <string>
#include <tuple>
#include <utility>

#include "source/versions.h"

namespace advisor::report {

std::vector<Change> compare_behaviours(const Report& before, const Report& after) {
  // An edit to a script can also change what a place does, and its author knows that.
  if (before.target == after.target && before.document.text != after.document.text) return {};
  const bool same_release = release_of(before.target) == release_of(after.target);
  const auto on = [&](const Target& target) {
    const bool plain = !same_release && target.distribution == Distribution::Apache;
    return plain ? fmt::format("Hive {}", to_string(release_of(target))) : to_string(target);
  };
  const bool of_vendor =
      before.target.distribution != Distribution::Apache || after.target.distribution != Distribution::Apache;

  std::map<std::pair<std::string_view, std::string_view>, std::deque<const Behaviour*>> earlier;
  for (const Behaviour& each : before.behaviours) earlier[{each.topic, each.subject}].push_back(&each);
  std::set<std::tuple<std::uint32_t, std::string_view, std::string_view, std::string_view>> told;
  std::vector<Change> changes;
  for (const Behaviour& now : after.behaviours) {
    auto& partners = earlier[{now.topic, now.subject}];
    if (partners.empty()) continue;
    const Behaviour& old = *partners.front();
    partners.pop_front();
    if (old.does == now.does || !told.emplace(now.statement, now.topic, old.does, now.does).second) continue;
    std::string message =
        fmt::format("{} {} on {}, and {} on {}.", now.subject, old.does, on(before.target), now.does, on(after.target));
    if (!now.help.empty()) message += " " + now.help;
    if (of_vendor && now.effect == Effect::WrongResult)
      message += " A vendor's build may differ from Apache's in this.";
    changes.push_back({.kind = ChangeKind::Behaviour,
                       .line = now.range.start.line,
                       .message = std::move(message),
                       .before = old.does,
                       .after = now.does,
                       .regression = now.likely,
                       .effect = now.effect,
                       .cause = now.topic});
  }
  return changes;
}

}  // namespace advisor::report
