#include "settings/settings.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <bitset>
#include <mutex>
#include <utility>

#include "settings/definitions.h"
#include "settings/parse_value.h"
#include "source/ascii.h"
#include "source/distributions.h"
#include "source/versions.h"

namespace advisor::settings {

/// A flag is 0 or 1. Text is not kept here.
union Scalar {
  std::int64_t number = 0;
  double real;
};

namespace {

constexpr TextKey kEngine = "hive.execution.engine";

// Hadoop's and Tez's keys are not in HiveConf, and count all the same.
bool is_foreign(std::string_view key) { return !key.starts_with("hive."); }

std::optional<Scalar> parse_scalar(Key key, const Definition* definition, std::string_view text) {
  switch (key.descriptor().type) {
    case KeyType::Flag:
      if (const auto flag = parse_boolean(text)) return Scalar{.number = *flag ? 1 : 0};
      break;
    case KeyType::Number:
      // Configuration.getLongBytes reads this one, with a unit such as `m`.
      if (const auto size =
              key.name() == "dfs.blocksize" ? parse_size(std::string(source::trim(text)) + "b") : std::nullopt) {
        return Scalar{.number = *size};
      }
      if (const auto number = definition && definition->type == "size" ? parse_size(text) : parse_long(text)) {
        return Scalar{.number = *number};
      }
      break;
    case KeyType::Real:
      if (const auto real = parse_float(text)) return Scalar{.real = *real};
      break;
    case KeyType::Text:
      break;
  }
  return std::nullopt;
}

}  // namespace

/// The values of `kKeys`, parsed when they are set.
struct Settings::Parsed {
  std::array<Scalar, kKeyCount> values;
  std::bitset<kKeyCount> exists;
  std::bitset<kKeyCount> assigned;
  std::vector<Key> doubtful;

  /// A value that is unknown or that Hive cannot read leaves the built-in default in force.
  void assign(Key key, const Value* value, const Target& target) {
    const Parsed& defaults = defaults_of(target);
    const std::size_t index = key.index();
    values[index] = defaults.values[index];
    assigned[index] = value != nullptr;
    std::erase_if(doubtful, [&](Key each) { return each.index() == index; });
    const Definition* definition = find_definition(target, key.name());
    if (value == nullptr || (definition == nullptr && !is_foreign(key.name()))) return;
    if (!value->unknown) values[index] = parse_scalar(key, definition, *value->text).value_or(values[index]);

    const KeyDescriptor& descriptor = key.descriptor();
    if (descriptor.shapes == Shapes::Nothing) return;
    const auto is_modelled = [&] {
      if (descriptor.modelled == Modelled::Fully) return true;
      if (descriptor.type == KeyType::Text)
        return definition && source::trim(*value->text) == definition->default_value;
      const std::int64_t number = values[index].number;
      return number == defaults.values[index].number || (descriptor.modelled == Modelled::OffOnly && number == 0);
    };
    if (value->unknown || !is_modelled()) doubtful.push_back(key);
  }
};

const Settings::Parsed& Settings::defaults_of(const Target& target) {
  static std::array<std::once_flag, kReleases.size() * kVendors.size()> parsed;
  static std::array<Parsed, parsed.size()> all;
  const std::size_t place =
      (static_cast<std::size_t>(release_of(target)) * kVendors.size()) + static_cast<std::size_t>(target.distribution);
  std::call_once(parsed.at(place), [&] {
    for (std::size_t index = 0; index < kKeyCount; ++index) {
      const Definition* definition = find_definition(target, kKeys[index].name);
      if (definition == nullptr) continue;
      all[place].exists.set(index);
      all[place].values[index] = parse_scalar(Key::at(index), definition, definition->default_value).value_or(Scalar{});
    }
  });
  return all[place];
}

Settings::Settings(const Options& options) : target_(options.target), engine_(target_.engine) {
  note("", to_string(options.target));
  for (const Setting& setting : options.settings) {
    note(setting.key, fmt::format("{} {}", setting.value, static_cast<int>(setting.origin)));
    const std::string_view key = canonical_key(setting.key);
    const Value* earlier = initial_.find(key);
    if (earlier != nullptr && earlier->origin > setting.origin) continue;
    const bool unknown = setting.value.find("${") != std::string::npos;
    initial_.set(std::string(key), {setting.key, setting.value, setting.origin, {}, unknown});
  }
  const source::SharedMap<Value> given = initial_;
  given.for_each([&](const std::string& key, const Value& value) {
    if (!value.unknown) return;
    Value expanded = value;
    expand(expanded);
    initial_.set(key, std::move(expanded));
  });
  parse_all();
}

// Configuration.substituteVars reads `${key}` in a value as another key.
void Settings::expand(Value& value) const {
  constexpr int kMostSubstitutions = 20;
  constexpr std::size_t kLongestValue = 1 << 16;
  if (!value.unknown || !value.text) return;
  std::string text = *value.text;
  for (int count = 0; count <= kMostSubstitutions && text.size() <= kLongestValue; ++count) {
    const std::size_t start = text.rfind("${");
    if (start == std::string::npos) {
      if (count == 0 || text.find('{') != std::string::npos) return;  // A template's placeholder.
      value.text = std::move(text);
      value.unknown = false;
      return;
    }
    const std::size_t end = text.find('}', start);
    const std::string name = text.substr(start + 2, end - start - 2);
    const auto found = end == std::string::npos || name == value.key ? std::nullopt : raw(name);
    if (!found) return;
    text.replace(start, end + 1 - start, *found);
  }
}

void Settings::note(std::string_view key, std::string_view change) {
  const auto extend = [&](std::size_t& fingerprint) {
    fingerprint = std::hash<std::string>{}(fmt::format("{} {}={}", fingerprint, key, change));
  };
  extend(fingerprint_);
  const std::optional<Key> known = Key::find(key);
  if (!known || known->descriptor().phase <= Phase::Operators) extend(operator_fingerprint_);
}

const Value* Settings::assigned(std::string_view key) const {
  key = canonical_key(key);
  // An entry without text marks a key that was reset.
  for (const auto* layer : {&script_, &lasting_, &initial_}) {
    const Value* value = layer->find(key);
    if (value != nullptr && (value->text || value->unknown)) return value;
  }
  return nullptr;
}

void Settings::parse_again(std::string_view key) {
  const std::optional<Key> known = Key::find(key);
  if (!known) return;
  auto parsed = std::make_shared<Parsed>(*parsed_);
  parsed->assign(*known, assigned(key), target_);
  parsed_ = std::move(parsed);
  choose_engine();
}

void Settings::parse_all() {
  auto parsed = std::make_shared<Parsed>(defaults_of(target_));
  for (const auto* layer : {&script_, &lasting_, &initial_}) {
    layer->for_each([&](const std::string& key, const Value&) {
      if (const std::optional<Key> known = Key::find(key)) parsed->assign(*known, assigned(key), target_);
    });
  }
  std::ranges::sort(parsed->doubtful, {}, [](Key key) { return key.index(); });
  parsed_ = std::move(parsed);
  choose_engine();
}

void Settings::choose_engine() {
  engine_ = target_.engine;
  const Value* value = assigned(kEngine.name());
  const Definition* definition = value != nullptr && value->text ? find_definition(target_, kEngine.name()) : nullptr;
  if (definition == nullptr) return;
  const std::string name = source::lower(source::trim(*value->text));
  if (definition->choices.find(name) != std::string_view::npos) engine_ = parse_engine(name).value_or(engine_);
}

bool Settings::flag(FlagKey key) const { return parsed_->values[key.index()].number != 0; }

std::int64_t Settings::number(NumberKey key) const { return parsed_->values[key.index()].number; }

double Settings::real(RealKey key) const { return parsed_->values[key.index()].real; }

std::string_view Settings::text(TextKey key) const {
  if (!exists(key) && !is_foreign(key.name())) return {};
  if (key.index() == kEngine.index()) return to_string(engine_);
  const Value* value = is_assigned(key) ? assigned(key.name()) : nullptr;
  if (value != nullptr && !value->unknown) return *value->text;
  const Definition* definition = find_definition(target_, key.name());
  return definition != nullptr ? definition->default_value : "";
}

bool Settings::exists(Key key) const { return parsed_->exists[key.index()]; }

bool Settings::is_assigned(Key key) const { return parsed_->assigned[key.index()]; }

const std::vector<Key>& Settings::doubtful_keys() const { return parsed_->doubtful; }

std::optional<std::string_view> Settings::raw(std::string_view key) const {
  if (const Value* value = assigned(key)) return value->text;
  const Definition* definition = find_definition(target_, key);
  if (definition == nullptr) return std::nullopt;
  if (key == kEngine.name()) return to_string(engine_);
  return definition->default_value.empty() ? std::nullopt : std::optional(definition->default_value);
}

Value Settings::lookup(std::string_view name) const {
  Value result{.key = std::string(name)};
  if (!is_foreign(name) && find_definition(target_, name) == nullptr) return result;
  if (const Value* value = assigned(name)) return *value;
  result.text = raw(name);
  if (find_definition(target_.distribution, name) != nullptr) result.default_of = target_.distribution;
  return result;
}

void Settings::set(Value value) {
  expand(value);
  note(value.key,
       fmt::format("{} {} {} {}", value.text.value_or(""), value.unknown, value.set_at.begin, value.set_at.end));
  const std::string key(canonical_key(value.key));
  // ResetProcessor restores a key from a fresh configuration, and skips those that it lacks (1.2 to 4.0).
  const Definition* definition = find_definition(target_, key);
  const bool restorable = (definition && !definition->default_value.empty()) || initial_.find(key) != nullptr ||
                          key.starts_with("mapreduce.");
  (restorable ? script_ : lasting_).set(key, std::move(value));
  parse_again(key);
}

void Settings::reset(std::string_view key) {
  note(key, "");
  script_.set(std::string(canonical_key(key)), {});
  parse_again(key);
}

void Settings::reset() {
  note("", "");
  script_ = {};
  parse_all();
}

std::string describe(const Value& value) {
  if (value.unknown) return value.key + " (set from a variable without a value)";
  if (!value.text) return value.key + " (not set)";
  const std::string assignment = value.key + "=" + *value.text;
  switch (value.origin) {
    case Origin::Default:
      return fmt::format("{} ({}'s default)", assignment, vendor_of(value.default_of).title);
    case Origin::HiveSite:
      return assignment + (is_foreign(value.key) ? " (from a site file)" : " (from hive-site.xml)");
    case Origin::Cluster:
      return assignment + " (as the cluster printed it)";
    case Origin::Launcher:
      return assignment + " (from what starts the script)";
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
