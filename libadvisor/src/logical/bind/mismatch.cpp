#include "logical/bind/mismatch.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <utility>
#include <vector>

#include "logical/bind/functions.h"
#include "logical/bind/types.h"
#include "source/ascii.h"
#include "source/wording.h"

namespace advisor::logical::binding {
namespace {

using catalog::Type;
using catalog::TypeKind;

constexpr std::size_t kMostNames = 4;

bool fits_with(const Mismatch& mismatch, std::size_t place, Argument instead) {
  std::vector<Argument> arguments(mismatch.arguments.begin(), mismatch.arguments.end());
  arguments[place] = std::move(instead);
  return judge(mismatch.signature, arguments).accepted();
}

/// The types that people cast this one to, likeliest first. No cast makes a condition of a value.
std::vector<TypeKind> cast_targets(const Type& type) {
  using enum TypeKind;
  if (type.is_complex()) return {};
  if (type.is_numeric()) return {BigInt, Int, Double, String};
  if (type.is_text()) return {String, BigInt, Int, Double, Date, Timestamp, Binary};
  if (type.kind == Date || type.kind == Timestamp) return {Timestamp, Date, String};
  return type.kind == Boolean ? std::vector{Int, String} : std::vector{String};
}

/// Text may hold anything, and an integer has no room for a fraction.
bool keeps_values(const Type& from, const Type& to) {
  if (from.is_text()) return to.is_text() || to.kind == TypeKind::Binary;
  return !to.is_integer() || from.is_integer() || from.kind == TypeKind::Boolean;
}

std::optional<Type> cast_that_fits(const Mismatch& mismatch, std::size_t place) {
  const Argument& argument = mismatch.arguments[place];
  for (const TypeKind kind : cast_targets(argument.type)) {
    if (kind != argument.type.kind && fits_with(mismatch, place, {{kind}, argument.constant})) return Type{kind};
  }
  return std::nullopt;
}

/// The arguments of which each alone could be changed so that all fit, last first.
std::vector<std::size_t> suspects(const Mismatch& mismatch) {
  constexpr std::size_t kMostTried = 64;
  std::vector<std::size_t> places;
  for (std::size_t place = std::min(mismatch.arguments.size(), kMostTried); place-- > 0;) {
    if (fits_with(mismatch, place, {})) places.push_back(place);
  }
  return places;
}

/// What would fit at one place, in a few words.
std::vector<std::string> fitting_types(const Mismatch& mismatch, std::size_t place) {
  struct Group {
    std::string_view name;
    TypeKind first;
    TypeKind last;
  };
  using enum TypeKind;
  static constexpr auto kGroups = std::to_array<Group>({{"a number", TinyInt, Decimal},
                                                        {"an integer", TinyInt, BigInt},
                                                        {"text", String, Char},
                                                        {"an array", Array, Array},
                                                        {"a map", Map, Map},
                                                        {"a struct", Struct, Struct}});
  std::vector<TypeKind> kinds;
  for (auto kind = Boolean; kind <= Struct; kind = static_cast<TypeKind>(static_cast<int>(kind) + 1)) {
    if (kind != TimestampLocalZone && fits_with(mismatch, place, {{kind}})) kinds.push_back(kind);
  }
  std::vector<std::string> names;
  for (auto next = kinds.begin(); next != kinds.end();) {
    const auto* group = std::ranges::find_if(kGroups, [&](const Group& each) {
      const int others = static_cast<int>(each.last) - static_cast<int>(each.first);
      return each.first == *next && kinds.end() - next > others && next[others] == each.last;
    });
    names.push_back(group != kGroups.end() ? std::string(group->name) : type_name({*next}));
    next = std::upper_bound(next, kinds.end(), group != kGroups.end() ? group->last : *next);
  }
  // An array of unknown elements passes for anything that the other arguments hold.
  if (place > 0 && mismatch.arguments[0].type.kind == Array && names.size() > 1) std::erase(names, "an array");
  if (std::ranges::count(names, "an array") == 0 || fits_with(mismatch, place, {array_of({Date})})) return names;
  const bool structs = fits_with(mismatch, place, {array_of({Struct})});
  if (structs || fits_with(mismatch, place, {array_of({String})})) {
    *std::ranges::find(names, "an array") += structs ? " of structs" : " of strings";
  }
  return names;
}

std::string listed_types(std::span<const Argument> arguments) {
  std::vector<std::string> names;
  constexpr std::size_t kMostListed = 4;
  for (const Argument& argument : arguments) {
    std::string name = type_name(argument.type);
    const bool tells_more = argument.type.kind != TypeKind::Unknown && std::ranges::count(names, name) == 0;
    if (tells_more || arguments.size() <= kMostListed) names.push_back(std::move(name));
  }
  return source::listed(names) + (names.size() < arguments.size() ? " in these places" : "");
}

/// Offers the cast of the last suspect that has one, and returns its place. One that keeps every value comes first.
std::optional<std::size_t> offer_cast(const Mismatch& mismatch, std::span<const std::size_t> places, Refusal& refusal) {
  // The digits of a number are no time, though Hive takes them as text.
  const bool beside_time = std::ranges::any_of(
      mismatch.arguments, [](const Argument& each) { return each.type.kind == TypeKind::Timestamp; });
  for (const bool lossless : {true, false}) {
    for (const std::size_t place : places) {
      const Type& given = mismatch.arguments[place].type;
      const auto type = cast_that_fits(mismatch, place);
      if (!type) continue;
      const bool keeps = keeps_values(given, *type) && !(beside_time && given.is_numeric() && type->is_text());
      if (keeps != lossless) continue;
      refusal.help = fmt::format("Cast the {} to {}{}.", type_name(given), type_name(*type),
                                 keeps ? "" : ", if all of its values have that form");
      if (!mismatch.ranges[place].empty()) refusal.cures.push_back(cast_cure(mismatch.ranges[place], given, *type));
      if (!refusal.cures.empty()) refusal.cures.back().guessed = !keeps;
      return place;
    }
  }
  return std::nullopt;
}

/// Calls that are right in other dialects.
std::string_view dialect_help(std::string_view function, std::size_t count) {
  if (function == "datediff" && count == 3) return "Hive's takes no unit: `datediff(end, start)` counts days.";
  if (function == "date_add" && count == 3) return "Hive's takes no unit: `date_add(start, n)` adds days.";
  if (function == "to_date" && count == 2) return "Write `to_date(from_unixtime(unix_timestamp(text, pattern)))`.";
  if (function == "isnull" && count == 2) return "Write `coalesce(value, otherwise)`.";
  if (function == "decode" && count > 2) return "Hive's decodes a character set. Write a CASE.";
  if ((function == "lpad" || function == "rpad") && count == 2) return "Give the padding too, such as ' '.";
  if (function == "count" && count > 1) return "Count one value, or `DISTINCT` several.";
  return {};
}

}  // namespace

std::string type_name(const Type& type) {
  if (type.kind == TypeKind::Void) return "NULL";
  if (type.kind == TypeKind::Unknown || type.guessed) return "a value of unknown type";
  const Type element = part_type(type, 0);
  if (type.kind == TypeKind::Array && element.kind != TypeKind::Unknown && !element.guessed) {
    return "ARRAY<" + type_name(element) + ">";
  }
  const std::string text = catalog::to_string(Type{type.kind});
  return source::upper(text.substr(0, text.find('(')));
}

std::string cast_help(const Type& from, const Type& to) {
  if (from.kind == TypeKind::Array) return "Take one element, or join an array of strings with `concat_ws`.";
  if (from.is_complex()) return "Take one of its parts.";
  if (to.kind == TypeKind::Timestamp && from.is_numeric()) return "For seconds since 1970, use `from_unixtime`.";
  if (to.is_numeric() && (from.kind == TypeKind::Date || from.kind == TypeKind::Timestamp)) {
    return "For seconds since 1970, use `unix_timestamp`.";
  }
  return "Cast it to STRING first.";
}

Cure cast_cure(source::Range value, const Type& from, const Type& type) {
  const std::string name = source::upper(catalog::to_string(type));
  return {"Cast to " + name,
          {{{value.begin, value.begin}, {Cure::Keywords{"CAST("}}},
           {{value.end, value.end}, {Cure::Keywords{" AS " + name + ")"}}}},
          !keeps_values(from, type)};
}

std::string describe_parameter(const Mismatch& call, std::size_t place) {
  const std::vector<std::string> names = fitting_types(call, place);
  if (names.empty() || names.size() > kMostNames) return "a value";
  std::string words = names.front();
  for (const std::string& name : std::span(names).subspan(1)) words += " | " + name;
  return words;
}

Refusal describe_count(std::string_view function, const Mismatch& mismatch) {
  const std::vector<std::size_t>& counts = mismatch.signature.counts();
  const auto arguments = [](std::size_t count) {
    return source::counted(static_cast<std::int64_t>(count), "argument");
  };
  std::vector<std::string> numbers;
  for (const std::size_t count : counts) numbers.push_back(std::to_string(count));
  numbers.back() = counts.back() == 0 ? "no arguments" : arguments(counts.back());
  std::string wanted = source::listed(numbers, "or");
  if (mismatch.signature.step() == 1) wanted = "at least " + arguments(counts.front());
  if (mismatch.signature.step() == 2) wanted = "an even number of arguments";
  const std::string_view help = dialect_help(function, mismatch.arguments.size());
  return {.range = mismatch.whole,
          .message = fmt::format("`{}` takes {}, not {}.", function, wanted, mismatch.arguments.size()),
          .help = help.empty() ? fmt::format("`DESCRIBE FUNCTION EXTENDED {}` shows how to call it.", function)
                               : std::string(help)};
}

Refusal describe_arguments(std::string_view function, const Mismatch& mismatch) {
  Refusal refusal{.range = mismatch.whole,
                  .help = fmt::format("`DESCRIBE FUNCTION EXTENDED {}` shows what it takes.", function)};
  const std::vector<std::size_t> places = suspects(mismatch);
  const auto needs_constant = [&](std::size_t at) { return fits_with(mismatch, at, {mismatch.arguments[at].type}); };
  const auto varying = std::ranges::find_if(places, needs_constant);
  if (places.empty()) {
    refusal.message = fmt::format("`{}` cannot take {}.", function, listed_types(mismatch.arguments));
    return refusal;
  }
  const std::size_t place =
      varying != places.end() ? *varying : offer_cast(mismatch, places, refusal).value_or(places.front());
  if (!mismatch.ranges[place].empty()) refusal.range = mismatch.ranges[place];
  const std::string subject = mismatch.arguments.size() == 1 ? fmt::format("The argument of `{}`", function)
                                                             : fmt::format("Argument {} of `{}`", place + 1, function);
  if (varying != places.end()) {
    refusal.message = subject + " is a column, but must be a constant.";
    refusal.help = "Write the value itself, with a CASE around the call if it differs between rows.";
    return refusal;
  }
  const Type& given = mismatch.arguments[place].type;
  const std::vector<std::string> names = fitting_types(mismatch, place);
  refusal.message =
      names.empty() || names.size() > kMostNames
          ? fmt::format("{} cannot be {}.", subject, type_name(given))
          : fmt::format("{} is {}, but must be {}.", subject, type_name(given), source::listed(names, "or"));
  if (function == "percentile" && place == 0 && given.is_numeric()) {
    refusal.help = "For values that are not integers, use `percentile_approx`.";
    refusal.cures.clear();
  }
  // As text, a number has no dashes, and so is no date to these.
  if (given.is_integer() && fits_with(mismatch, place, {Type{TypeKind::Date}}) &&
      !fits_with(mismatch, place, {Type{TypeKind::Boolean}})) {
    refusal.help =
        "It takes a date. Convert a number such as 20240102 with `from_unixtime(unix_timestamp(CAST(n AS STRING), "
        "'yyyyMMdd'))`.";
  }
  if (given.kind == TypeKind::Array && fits_with(mismatch, place, {array_of({TypeKind::String})})) {
    refusal.help = "Cast the elements to STRING where the array is made.";
  }
  return refusal;
}

Refusal describe_operands(std::string_view message, const Mismatch& mismatch) {
  Refusal refusal{.range = mismatch.whole,
                  .message = fmt::format(fmt::runtime(message), listed_types(mismatch.arguments)),
                  .help = "Give it values whose types fit."};
  if (std::ranges::any_of(mismatch.arguments, [](const Argument& each) { return each.type.is_complex(); })) {
    refusal.help = "An array, a map or a struct is converted to no other type. Take an element or a field of it.";
  }
  offer_cast(mismatch, suspects(mismatch), refusal);
  return refusal;
}

std::string spelled_out(const catalog::Type& type) {
  return type.is_complex() && type.fields ? "`" + catalog::to_string(type) + "`" : type_name(type);
}

}  // namespace advisor::logical::binding
