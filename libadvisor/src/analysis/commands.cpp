#include "analysis/commands.h"

#include <string>

#include "source/ascii.h"
#include "source/distributions.h"
#include "source/versions.h"

namespace advisor::analysis {
namespace {

/// ResetProcessor reads its arguments.
constexpr Versions kResetsSingleKeys = since(Release::V2_1);
/// Its profile also stands for 0.11 to 1.1, which do not reserve the words of SQL:2011, and sort no whole union.
constexpr Versions kStandsForReleasesBeforeSql11 = only(Release::V1_2);
/// A setting can make double quotes enclose names.
constexpr Versions kStandardQuotes = since(Release::V4_0);

constexpr std::string_view kVariablePrefix = "hivevar:";
constexpr std::string_view kSettingPrefix = "hiveconf:";

std::string_view without(std::string_view prefix, std::string_view name) {
  return name.starts_with(prefix) ? name.substr(prefix.size()) : name;
}

bool is_set_to(const settings::Settings& settings, settings::Key key, std::string_view value) {
  return settings.is_assigned(key) && source::iequals(settings.raw(key.name()).value_or(""), value);
}

void assign(const script::Assignment& assignment, source::Range at, State& state) {
  using enum script::Assignment::Scope;
  if (!assignment.value) return;
  switch (assignment.scope) {
    case Configuration:
      state.settings.set({assignment.key, assignment.value, Origin::Script, at, assignment.unknown});
      break;
    case Variable:
      // In `SET hivevar:day=$day`, the value is another program's.
      if (*assignment.value == "${" + assignment.key + "}") break;
      state.variables.set(assignment.key, *assignment.value);
      break;
    case System:
      state.variables.set("system:" + assignment.key, *assignment.value);
      break;
    case Environment:  // Hive refuses to set it.
    case Metastore:
      break;
  }
}

}  // namespace

source::SharedMap<std::string> initial_variables(const Options& options) {
  source::SharedMap<std::string> variables;
  for (const auto& [name, value] : options.variables) variables.set(std::string(without(kVariablePrefix, name)), value);
  return variables;
}

std::optional<std::string_view> find_variable(const State& state, script::VariableUse::Form form,
                                              std::string_view name) {
  if (form == script::VariableUse::Form::Hive) {
    if (is_set_to(state.settings, "hive.variable.substitute", "false")) return std::nullopt;
    if (name.starts_with(kSettingPrefix)) return state.settings.raw(without(kSettingPrefix, name));
  }
  const std::string* value = state.variables.find(without(kVariablePrefix, name));
  return value != nullptr ? std::optional<std::string_view>(*value) : std::nullopt;
}

void run_command(const script::ExpandedStatement& command, source::Range at, State& state) {
  if (command.assignment) assign(*command.assignment, at, state);
  if (command.kind != script::Kind::Reset || !command.unreadable.empty()) return;
  if (command.arguments.empty() || !kResetsSingleKeys.has(state.settings.version())) return state.settings.reset();
  for (const std::string& key : command.arguments) state.settings.reset(key);
}

syntax::ParseOptions parse_options(const settings::Settings& settings) {
  // A vendor's build stays what it is, even while we ask what it may have borrowed from a later release.
  const Target& target = settings.target();
  const HiveVersion own =
      target.distribution == Distribution::Apache ? target.version : vendor_of(target.distribution).nearest;
  const bool earlier = target.approximate && kStandsForReleasesBeforeSql11.has(release_of(own));
  return {.version = language_release(target),
          .sql11_reserved_words = !earlier && !is_set_to(settings, "hive.support.sql11.reserved.keywords", "false"),
          .double_quoted_names = kStandardQuotes.has(settings.version()) &&
                                 is_set_to(settings, "hive.support.quoted.identifiers", "standard"),
          .before_1_2 = earlier,
          .old_queries = target.old_queries};
}

}  // namespace advisor::analysis
