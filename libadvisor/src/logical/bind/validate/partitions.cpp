#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <map>
#include <set>
#include <utility>

#include "logical/bind/literals.h"
#include "logical/bind/time_constants.h"
#include "logical/bind/validate/terms.h"
#include "logical/bind/validate/traits.h"
#include "logical/bind/validate/writes.h"
#include "source/ascii.h"
#include "source/wording.h"
#include "syntax/lexer.h"

namespace advisor::logical::binding {
namespace {

bool is_time(const catalog::Type& type) {
  return type.kind == catalog::TypeKind::Date || type.kind == catalog::TypeKind::Timestamp;
}

/// False only where the conversion is sure to give NULL.
bool may_convert(std::string_view text, const catalog::Type& type, Release version) {
  text = source::trim(text);
  if (text.starts_with("__HIVE")) return true;
  if (is_time(type)) return !time_fault(text, TimeForm::StartsWithDate, version);
  if (type.kind == catalog::TypeKind::Int) {
    const auto number = source::parse_integer(text.substr(text.starts_with('+') ? 1 : 0));
    return number && std::in_range<std::int32_t>(*number);
  }
  if (!type.is_numeric()) return true;
  const bool word = !type.is_integer() && (text.ends_with("Infinity") || text == "NaN");
  const auto is_foreign = [](char c) {
    return !source::is_digit(c) && std::string_view("+-.eEdDfF").find(c) == std::string_view::npos;
  };
  const bool dashed = text.size() > 1 && text.find('-', 1) != std::string_view::npos &&
                      text.find_first_of("eE") == std::string_view::npos;
  return word || (std::ranges::any_of(text, source::is_digit) && std::ranges::none_of(text, is_foreign) && !dashed);
}

bool is_reserved_value(std::string_view text) {
  constexpr auto kReserved =
      std::to_array<std::string_view>({"_INTERMEDIATE_ORIGINAL", "_INTERMEDIATE_ARCHIVED", "_INTERMEDIATE_EXTRACTED"});
  return std::ranges::any_of(kReserved,
                             [&](std::string_view part) { return text.find(part) != std::string_view::npos; });
}

void validate_value_type(const syntax::PartitionValue& written, const catalog::Column& key, Keys keys, bool certain,
                         const Context& context) {
  const syntax::Expr& value = *written.value;
  const Release version = context.settings().version();
  const bool misfits = value.kind == syntax::ExprKind::Number
                           ? key.type.kind == catalog::TypeKind::Date
                           : value.kind == syntax::ExprKind::String && keys != Keys::Selecting &&
                                 !syntax::has_placeholder(value.text) && !may_convert(value.text, key.type, version);
  if (!misfits || !traits::kChecksPartitionValues.has(version) || !context.settings().flag("hive.typecheck.on.insert"))
    return;
  context.refuse({.kind = Refusal::Kind::Write,
                  .range = value.range,
                  .message = fmt::format("The partition key {} is {}, and this value is not.", label(key.name),
                                         source::upper(catalog::to_string(key.type))),
                  .help = key.type.is_numeric() ? "Give a number." : "Write the date as 'yyyy-MM-dd'.",
                  .code = 10248,
                  .setting = settings::Key("hive.typecheck.on.insert"),
                  .certain = certain});
}

}  // namespace

void validate_partition_values(const syntax::PartitionSpec& spec, bool needs_values, const Context& context) {
  for (const syntax::PartitionValue& written : spec.values) {
    if (syntax::has_placeholder(written.column.text)) continue;
    const auto refuse = [&](std::string_view fault, std::string help) {
      context.refuse({Refusal::Kind::Write, written.range,
                      fmt::format("The partition key {} {}.", label(written.column.text), fault), std::move(help)});
    };
    if (!written.value) {
      if (needs_values) refuse("has no value", "Give it one.");
    } else if (written.value->kind == syntax::ExprKind::String && written.value->text.empty()) {
      refuse("has an empty value", "Give it another, or make the key dynamic.");
    } else if (written.value->kind == syntax::ExprKind::Null && context.settings().flag("hive.typecheck.on.insert")) {
      refuse("cannot be NULL", "Give it a value, or make the key dynamic and select NULL for it.");
    } else if (needs_values && is_reserved_value(written.value->text)) {
      refuse("has a value that Hive keeps for itself", "Give it another.");
    } else if (written.value->kind == syntax::ExprKind::TypedString) {
      bind_literal(*written.value, context);
    } else if (written.value->kind == syntax::ExprKind::Call && context.settings().flag("hive.typecheck.on.insert")) {
      refuse("takes only a constant", "Pass the value in a variable, or make the key dynamic and select its value.");
    }
  }
}

void validate_added_values(const syntax::PartitionSpec& spec, const Context& context) {
  validate_partition_values(spec, true, context);
  for (const syntax::PartitionValue& key : spec.values) {
    if (!key.value || key.value->text.find("__HIVE_DEFAULT_PARTITION__") == std::string::npos) continue;
    context.refuse({Refusal::Kind::Write, key.range, "The default partition cannot be added by its name.",
                    "Let MSCK REPAIR TABLE find its folder, or insert into it.", 10111});
  }
}

void validate_distinct_partitions(const syntax::alter::AddPartitions& add, const Context& context) {
  std::set<std::map<std::string_view, std::string_view>> seen;
  for (const syntax::alter::NewPartition& partition : add.partitions) {
    if (!std::ranges::all_of(partition.spec.values, &syntax::PartitionValue::is_constant)) continue;
    std::map<std::string_view, std::string_view> values;
    for (const syntax::PartitionValue& key : partition.spec.values) values[key.column.text] = key.value->text;
    if (seen.insert(std::move(values)).second) continue;
    // IF NOT EXISTS leaves both out if the partition is there.
    context.refuse({.kind = Refusal::Kind::Duplicate,
                    .range = partition.spec.range,
                    .message = "The statement adds this partition twice.",
                    .help = "Name it once.",
                    .certain = !add.if_not_exists});
  }
}

void validate_leading_keys(const syntax::PartitionSpec& spec, const catalog::Table& table, const Context& context) {
  if (std::ranges::any_of(spec.values,
                          [](const auto& written) { return syntax::has_placeholder(written.column.text); }))
    return;
  for (std::size_t i = 0; i < std::min(spec.values.size(), table.partition_keys.size()); ++i) {
    const std::string& key = table.partition_keys[i].name;
    if (std::ranges::any_of(spec.values, [&](const auto& written) { return written.column.text == key; })) continue;
    return context.refuse({.kind = Refusal::Kind::Write,
                           .range = spec.range,
                           .message = fmt::format("The PARTITION clause skips the key {}.", label(key)),
                           .help = "Only the last keys may be left out.",
                           .code = 10234,
                           .certain = proves(table, context)});
  }
}

void validate_partition(const syntax::PartitionSpec& spec, const catalog::Table& table, Keys keys,
                        const Context& context) {
  const auto hidden = [](const syntax::PartitionValue& written) {
    return syntax::has_placeholder(written.column.text);
  };
  if (spec.values.empty() || !table.columns_known || !table.storage_handler.empty() ||
      std::ranges::any_of(spec.values, hidden))
    return;
  std::vector<std::string> names;
  for (const catalog::Column& key : table.partition_keys) names.push_back(key.name);
  Refusal refusal{.kind = Refusal::Kind::Write, .range = spec.range, .certain = proves(table, context)};
  if (names.empty()) {
    refusal.message = fmt::format("{} is not partitioned.", label(table.name));
    refusal.help = "Remove the PARTITION clause.";
    return context.refuse(std::move(refusal));
  }
  refusal.help = fmt::format("The table is partitioned by {}.", source::listed(names));
  for (const syntax::PartitionValue& written : spec.values) {
    const auto key = std::ranges::find(table.partition_keys, written.column.text, &catalog::Column::name);
    if (key == table.partition_keys.end()) {
      refusal.range = written.column.range;
      refusal.message = fmt::format("{} is no partition key of {}.", label(written.column.text), label(table.name));
      if (const auto nearest = source::nearest(written.column.text, names)) {
        refusal.cures.push_back({"Write " + *nearest, {{written.column.range, {Cure::Name{*nearest}}}}, true});
      }
      return context.refuse(std::move(refusal));
    }
    if (written.value) validate_value_type(written, *key, keys, refusal.certain, context);
  }
  if (keys == Keys::Selecting || spec.values.size() >= names.size()) return;
  refusal.message = "The PARTITION clause leaves out a key.";
  context.refuse(std::move(refusal));
}

}  // namespace advisor::logical::binding
