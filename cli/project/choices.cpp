#include "project/choices.h"

#include <algorithm>

#include "advisor/advisor.h"
#include "advisor/render.h"
#include "system/failure.h"

namespace advisor::cli {
namespace {

template <typename Value>
void replace(std::optional<Value>& value, const std::optional<Value>& stronger) {
  if (stronger) value = stronger;
}

template <typename Value>
void append(std::vector<Value>& values, const std::vector<Value>& more) {
  values.insert(values.end(), more.begin(), more.end());
}

template <typename Value>
void update(std::map<std::string, Value>& values, const std::map<std::string, Value>& stronger) {
  for (const auto& [key, value] : stronger) values[key] = value;
}

void overlay_rules(RuleOptions& rules, const RuleOptions& stronger) {
  if (!stronger.select.empty()) {
    rules.select = stronger.select;
    rules.enable.clear();
    rules.ignore.clear();
  }
  for (const std::string& name : stronger.enable) std::erase(rules.ignore, name);
  append(rules.enable, stronger.enable);
  append(rules.ignore, stronger.ignore);
  append(rules.allowed_settings, stronger.allowed_settings);
  update(rules.severity, stronger.severity);
  update(rules.thresholds, stronger.thresholds);
}

std::string known(std::string_view what, const std::string& name, const std::vector<std::string>& names) {
  if (std::ranges::find(names, name) == names.end()) throw Failure(unknown(what, name, names));
  return name;
}

}  // namespace

void Choices::overlay(const Choices& stronger) {
  replace(release, stronger.release);
  replace(engine, stronger.engine);
  replace(client, stronger.client);
  replace(database, stronger.database);
  replace(encoding, stronger.encoding);
  replace(hive_site, stronger.hive_site);
  replace(variables_complete, stronger.variables_complete);
  replace(fail_on, stronger.fail_on);
  update(variables, stronger.variables);
  overlay_rules(rules, stronger.rules);
  for (const Setting& setting : stronger.settings) {
    // As a setting, a weak layer's engine would beat a stronger layer's `engine`.
    if (setting.key == "hive.execution.engine") {
      engine = engine_named(setting.value);
    } else {
      settings.push_back(setting);
    }
  }
}

HiveVersion version_named(const std::string& release) {
  if (const auto version = parse_hive_version(release)) return *version;
  throw Failure("unknown Hive version '" + release + "'; expected 0.9, 1.2, 2.3, 3.1, 4.0 or a release such as 2.1.1");
}

Engine engine_named(const std::string& name) {
  if (const auto engine = parse_engine(name)) return *engine;
  throw Failure(unknown("engine", name, std::vector<std::string>{"mr", "tez", "spark"}));
}

Client client_named(const std::string& name) {
  if (const auto client = parse_client(name)) return *client;
  throw Failure(unknown("client", name, std::vector<std::string>{"cli", "beeline"}));
}

Severity severity_named(const std::string& name) {
  std::vector<std::string> names;
  for (const Severity severity : {Severity::Error, Severity::Warning, Severity::Note}) {
    if (name == names.emplace_back(to_string(severity))) return severity;
  }
  throw Failure(unknown("severity", name, names));
}

std::string known_rule(const std::string& name) {
  std::vector<std::string> names;
  for (RuleInfo& rule : list_rules()) names.push_back(std::move(rule.name));
  return known("rule", name, names);
}

std::string known_threshold(const std::string& name) {
  std::vector<std::string> names;
  for (const RuleInfo& rule : list_rules()) {
    for (const Threshold& threshold : rule.thresholds) names.push_back(threshold.name);
  }
  return known("threshold", name, names);
}

}  // namespace advisor::cli
