#include "settings/settings.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "settings/definitions.h"
#include "settings/parse_value.h"
#include "source/ascii.h"

namespace advisor::settings {
namespace {

constexpr std::string_view kEngine = "hive.execution.engine";

// Hadoop's and Tez's keys are not in HiveConf, and count all the same.
bool is_foreign(std::string_view key) { return !key.starts_with("hive."); }

// A value that is unknown or that Hive cannot read leaves the built-in default in force.
template <typename Parse>
auto read(const Definition* definition, std::string_view key, const Value* assigned, const Parse& parse) {
  using Result = decltype(parse(key));
  Result result;
  if ((definition || is_foreign(key)) && assigned != nullptr && assigned->text && !assigned->unknown) {
    result = parse(*assigned->text);
  }
  if (!result && definition) result = parse(definition->default_value);
  return result.value_or(typename Result::value_type{});
}

}  // namespace

Settings::Settings(const Options& options)
    : version_(options.target.version), target_engine_(options.target.engine), engine_(target_engine_) {
  note("", to_string(options.target));
  for (const Setting& setting : options.settings) {
    note(setting.key, fmt::format("{} {}", setting.value, static_cast<int>(setting.origin)));
    const std::string_view key = canonical_key(setting.key);
    const Value* earlier = initial_.find(key);
    if (earlier != nullptr && earlier->origin > setting.origin) continue;
    const bool unknown = setting.value.find("${") != std::string::npos;
    assign(initial_, std::string(key), {setting.key, setting.value, setting.origin, {}, unknown});
  }
  choose_engine();
}

void Settings::note(std::string_view key, std::string_view change) {
  const auto extend = [&](std::size_t& fingerprint) {
    fingerprint = std::hash<std::string>{}(fmt::format("{} {}={}", fingerprint, key, change));
  };
  extend(fingerprint_);
  if (std::ranges::count(kStageOnlyKeys, key) == 0) extend(operator_fingerprint_);
}

void Settings::assign(source::SharedMap<Value>& layer, std::string key, Value value) {
  key_lengths_.set(key.size() % key_lengths_.size());
  has_unknown_ = has_unknown_ || value.unknown;
  layer.set(std::move(key), std::move(value));
}

const Value* Settings::assigned(std::string_view key) const {
  key = canonical_key(key);
  if (!key_lengths_[key.size() % key_lengths_.size()]) return nullptr;
  // An entry without text marks a key that was reset.
  for (const auto* layer : {&script_, &lasting_, &initial_}) {
    const Value* value = layer->find(key);
    if (value != nullptr && (value->text || value->unknown)) return value;
  }
  return nullptr;
}

void Settings::choose_engine() {
  engine_ = target_engine_;
  const Value* value = assigned(kEngine);
  const Definition* definition = value != nullptr && value->text ? find_definition(version_, kEngine) : nullptr;
  if (definition == nullptr) return;
  const std::string name = source::lower(source::trim(*value->text));
  if (definition->choices.find(name) != std::string_view::npos) engine_ = parse_engine(name).value_or(engine_);
}

bool Settings::flag(std::string_view key) const {
  return read(find_definition(version_, key), key, assigned(key), parse_boolean);
}

double Settings::real(std::string_view key) const {
  return read(find_definition(version_, key), key, assigned(key), parse_float);
}

std::int64_t Settings::number(std::string_view key) const {
  const Definition* definition = find_definition(version_, key);
  return read(definition, key, assigned(key), definition && definition->type == "size" ? parse_size : parse_long);
}

std::string_view Settings::text(std::string_view key) const {
  if (key == kEngine && exists(key)) return to_string(engine_);
  return read(find_definition(version_, key), key, assigned(key),
              [](std::string_view text) { return std::optional(text); });
}

bool Settings::exists(std::string_view key) const { return find_definition(version_, key) != nullptr; }

std::optional<std::string_view> Settings::raw(std::string_view key) const {
  if (const Value* value = assigned(key)) return value->text;
  const std::string_view fallback = text(key);
  return fallback.empty() ? std::nullopt : std::optional(fallback);
}

Value Settings::value(std::string_view key) const {
  Value result{.key = std::string(key)};
  if (!exists(key) && !is_foreign(key)) return result;
  if (const Value* value = assigned(key)) return *value;
  result.text = raw(key);
  return result;
}

void Settings::set(Value value) {
  note(value.key,
       fmt::format("{} {} {} {}", value.text.value_or(""), value.unknown, value.set_at.begin, value.set_at.end));
  std::string key(canonical_key(value.key));
  const bool engine = key == kEngine;
  // ResetProcessor restores a key from a fresh configuration, and skips those that it lacks (1.2 to 4.0).
  const Definition* definition = find_definition(version_, key);
  const bool restorable = (definition && !definition->default_value.empty()) || initial_.find(key) != nullptr ||
                          key.starts_with("mapreduce.");
  assign(restorable ? script_ : lasting_, std::move(key), std::move(value));
  if (engine) choose_engine();
}

void Settings::reset(std::string_view key) {
  note(key, "");
  script_.set(std::string(canonical_key(key)), {});
  choose_engine();
}

void Settings::reset() {
  note("", "");
  script_ = {};
  choose_engine();
}

std::string describe(const Value& value) {
  if (value.unknown) return value.key + " (set from a variable without a value)";
  if (!value.text) return value.key + " (not set)";
  const std::string assignment = value.key + "=" + *value.text;
  switch (value.origin) {
    case Origin::Default:
      return assignment + " (Hive's default)";
    case Origin::HiveSite:
      return assignment + " (from hive-site.xml)";
    case Origin::Configuration:
      return assignment + " (from hive-advisor.toml)";
    case Origin::CommandLine:
      return assignment + " (from --hiveconf)";
    case Origin::Script:
      break;
  }
  return assignment + " (set in the script)";
}

}  // namespace advisor::settings
