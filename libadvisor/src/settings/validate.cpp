#include "settings/validate.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>

#include "settings/definitions.h"
#include "settings/parse_value.h"
#include "source/ascii.h"
#include "source/versions.h"
#include "source/wording.h"

namespace advisor::settings {
namespace {

using Kind = Problem::Kind;

/// SET refuses unknown `hive.` keys and values of the wrong type (SetProcessor.setConf).
constexpr Versions kValidatesSet = since(Release::V1_2);

/// An entry of hive.conf.restricted.list covers every key that starts with it (HiveConf.verifyAndSet).
constexpr Versions kRestrictsPrefixes = since(Release::V3_1);

struct Removed {
  std::string_view key;
  Versions tolerated;
};

// SetProcessor.removedConfigs.
constexpr std::array<Removed, 6> kTolerated{{
    {"hive.enforce.bucketing", since(Release::V2_1)},
    {"hive.enforce.sorting", since(Release::V2_1)},
    {"hive.mapred.supports.subdirectories", since(Release::V2_1)},
    {"hive.outerjoin.supports.filters", since(Release::V2_3)},
    {"hive.llap.zk.sm.principal", since(Release::V3_1)},
    {"hive.llap.zk.sm.keytab.file", since(Release::V3_1)},
}};

/// These belong to the ORC library, and SET lets them through (SetProcessor, OrcConf).
constexpr Versions kPassesOrcKeys = since(Release::V2_3);
constexpr std::array<std::string_view, 20> kOrcKeys{
    "hive.exec.orc.base.delta.ratio",
    "hive.exec.orc.block.padding.tolerance",
    "hive.exec.orc.buffer.size.enforce",
    "hive.exec.orc.compression.strategy",
    "hive.exec.orc.default.block.padding",
    "hive.exec.orc.default.block.size",
    "hive.exec.orc.default.buffer.size",
    "hive.exec.orc.default.compress",
    "hive.exec.orc.default.row.index.stride",
    "hive.exec.orc.default.stripe.size",
    "hive.exec.orc.dictionary.key.size.threshold",
    "hive.exec.orc.encoding.strategy",
    "hive.exec.orc.max.disk.range.chunk.limit",
    "hive.exec.orc.memory.pool",
    "hive.exec.orc.skip.corrupt.data",
    "hive.exec.orc.tolerate.missing.schema",
    "hive.exec.orc.write.format",
    "hive.exec.orc.zerocopy",
    "hive.io.file.readcolumn.ids",
    "hive.orc.row.index.stride.dictionary.check",
};

std::string successor_of(std::string_view key, Release version) {
  constexpr std::array<std::array<std::string_view, 2>, 2> kSuccessors{{
      {"hive.strict.checks.large.query", "hive.strict.checks.no.partition.filter"},
      {"hive.optimize.sort.dynamic.partition", "hive.optimize.sort.dynamic.partition.threshold"},
  }};
  for (const auto& [old_key, successor] : kSuccessors) {
    if (key == old_key && find_definition(version, successor)) return std::string(successor);
  }
  return {};
}

/// As `hive.dynamic.partition.mode` lacks `exec`.
bool lacks_one_word(std::string_view key, std::string_view known) {
  for (std::size_t dot = known.find('.'), next = 0; (next = known.find('.', dot + 1)) != std::string_view::npos;
       dot = next) {
    if (key.starts_with(known.substr(0, dot)) && key.substr(dot) == known.substr(next)) return true;
  }
  return false;
}

std::optional<Problem> judge_missing_key(const Target& target, std::string_view key, bool validating) {
  const Release version = release_of(target);
  if (!source::istarts_with(key, "hive.") || key.find("${") != std::string_view::npos) return std::nullopt;
  if (kPassesOrcKeys.has(version) && std::ranges::count(kOrcKeys, key) > 0) return std::nullopt;
  const bool fails = validating && key.starts_with("hive.");
  const auto* const removed = std::ranges::find(kTolerated, key, &Removed::key);
  if (removed != kTolerated.end() && removed->tolerated.has(version)) return Problem{Kind::RemovedKey};

  Problem problem{Kind::OtherVersion, fails, successor_of(key, version)};
  for (const Release other : kReleases) {
    if (find_definition(other, key)) problem.versions.push_back(other);
  }
  if (!problem.versions.empty()) return problem;

  const std::vector<std::string> keys = all_keys(target);
  const auto longer = std::ranges::find_if(keys, [&](const std::string& each) { return lacks_one_word(key, each); });
  problem.suggestion = source::nearest(key, keys).value_or(longer == keys.end() ? "" : *longer);
  problem.kind = source::iequals(problem.suggestion, key) ? Kind::WrongCase : Kind::UnknownKey;
  return problem;
}

// The value without the quotes or the comment that its author took for syntax.
std::string_view bare(std::string_view value) {
  value = source::trim(value.substr(0, value.find("--")));
  const bool quoted = value.size() >= 2 && value.front() == value.back() && (value[0] == '\'' || value[0] == '"');
  return quoted ? value.substr(1, value.size() - 2) : value;
}

std::string meant_boolean(std::string_view value) {
  const std::string word = source::lower(bare(value));
  if (word == "1" || word == "yes" || word == "on") return "true";
  if (word == "0" || word == "no" || word == "off") return "false";
  return source::nearest(word, std::array<std::string, 2>{"true", "false"}).value_or("");
}

// Spells out "128MB", "20m", "2e7", "20000000L", "1,000" and "10*1024".
std::string meant_number(std::string_view value) {
  double product = 1;
  for (const std::string_view factor : source::split(bare(value), '*')) {
    std::string text = source::lower(source::trim(factor));
    std::erase_if(text, [](char c) { return c == ',' || c == '_'; });
    if (text.ends_with('l')) text.pop_back();
    const auto size = parse_size(text) ? parse_size(text) : parse_size(text + "b");
    const auto number = size ? std::optional(static_cast<double>(*size)) : source::parse_real(text);
    if (!number) return {};
    product *= *number;
  }
  return std::abs(product) < 1e15 && product == std::floor(product) ? std::to_string(std::llround(product)) : "";
}

std::optional<Problem> judge_number(const Definition& definition, std::string_view value, bool validating) {
  const auto fits = [&](std::string_view text) {
    if (definition.type == "float") return parse_float(text).has_value();
    if (definition.type == "size") return parse_size(text).has_value();
    const auto number = parse_long(text);
    return number && (definition.type == "long" || *number == static_cast<std::int32_t>(*number));
  };
  if (fits(value)) return std::nullopt;
  std::string suggestion = fits(bare(value)) ? std::string(bare(value)) : meant_number(value);
  // A unit in the key's own name, such as `.mb`, makes bytes the wrong answer.
  const bool counts_bytes = definition.type != "int" || std::ranges::none_of(bare(value), source::is_letter);
  if (!fits(suggestion) || !counts_bytes) suggestion.clear();
  return Problem{Kind::NotNumber, validating, suggestion, source::upper(definition.type)};
}

std::optional<Problem> judge_choice(const Definition& definition, std::string_view value, bool validating) {
  const std::string_view listed = choices_of(definition);
  if (listed.empty()) return std::nullopt;
  Problem problem{Kind::NotChoice, validating && !definition.choices.empty()};
  for (const std::string_view choice : source::split(listed, ',')) {
    if (source::iequals(choice, value)) return std::nullopt;
    problem.choices.emplace_back(choice);
  }
  const bool negated = definition.choices.empty() &&
                       (source::istarts_with(bare(value), "no") || source::istarts_with(bare(value), "un"));
  problem.suggestion = negated ? "nonstrict" : source::nearest(bare(value), problem.choices).value_or("");
  return problem;
}

bool is_restricted(const Settings& settings, std::string_view key) {
  const auto restricted = source::split(settings.text("hive.conf.restricted.list"), ',');
  return std::ranges::any_of(restricted, [&](std::string_view written) {
    const std::string_view entry = source::trim(written);
    return !entry.empty() && (kRestrictsPrefixes.has(settings.version()) ? key.starts_with(entry) : key == entry);
  });
}

}  // namespace

std::optional<Problem> validate(const Settings& settings, std::string_view key, std::optional<std::string_view> value) {
  const bool validating = kValidatesSet.has(settings.version()) && settings.flag("hive.conf.validation");
  const Definition* definition = find_definition(settings.target(), key);
  if (!definition) return judge_missing_key(settings.target(), key, validating);
  if (!value) return std::nullopt;
  if (is_restricted(settings, key)) return Problem{Kind::Restricted, true};

  // SET checks a Hadoop key only under the name that HiveConf lists.
  const bool checked = validating && definition->key == key;
  if (definition->type == "boolean") {
    return parse_boolean(*value) ? std::nullopt
                                 : std::optional(Problem{Kind::NotBoolean, false, meant_boolean(*value)});
  }
  if (definition->type == "string") return judge_choice(*definition, *value, checked);
  if (definition->type == "time") return std::nullopt;
  return judge_number(*definition, *value, checked);
}

}  // namespace advisor::settings
