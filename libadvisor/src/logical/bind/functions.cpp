#include "logical/bind/functions.h"

#include <algorithm>
#include <array>
#include <utility>

#include "logical/bind/types.h"
#include "source/ascii.h"
#include "source/versions.h"

namespace advisor::logical::binding {
namespace {

using catalog::Type;
using catalog::TypeKind;

/// The optimizer writes a constant number out again, and its suffix or cast may be lost on the way.
Type as_part(const Expr& value) {
  const bool may_change = value.type.is_numeric() && value.type.kind != TypeKind::Int && is_constant(value);
  return may_change ? guess(value.type) : value.type;
}

Type struct_type(std::span<const ExprPtr> args, bool named) {
  std::vector<catalog::Field> fields;
  bool names_known = true;
  for (std::size_t i = named ? 1 : 0; i < args.size(); i += named ? 2 : 1) {
    names_known = names_known && (!named || args[i - 1]->kind == ExprKind::Literal);
    fields.push_back({named ? source::lower(args[i - 1]->name) : "col" + std::to_string(i + 1), as_part(*args[i])});
  }
  const Type type = complex_type(TypeKind::Struct, std::move(fields));
  return names_known ? type : guess(type);
}

Type map_of(Type key, Type value) {
  return complex_type(TypeKind::Map, {{"", std::move(key)}, {"", std::move(value)}});
}

/// A collection of nothing but NULLs holds strings.
Type element_for(std::span<const ExprPtr> values, std::size_t step) {
  if (values.empty()) return {TypeKind::String};
  const Type type = common_type_of(values, step);
  if (type.kind == TypeKind::Void) return guess({TypeKind::String});
  bool alike = true;
  for (std::size_t i = 0; i < values.size(); i += step) {
    alike = alike && values[i]->type.kind == type.kind && !as_part(*values[i]).guessed;
  }
  return alike && !type.is_complex() ? type : guess(type);
}

Type decimal_result(std::string_view name, std::span<const ExprPtr> args) {
  constexpr int kSumDigits = 10;
  constexpr int kAverageDigits = 4;
  if (name == "if") return common_type_of(args.subspan(1));
  if (name == "mod" || name == "pmod") return common_type_of(args);
  const Type& first = args.front()->type;
  Type input = first.kind == TypeKind::Array ? part_type(first, 0) : first;
  if (input.kind != TypeKind::Decimal) return {};
  if (name == "avg") return decimal_type(input.length + kAverageDigits, input.scale + kAverageDigits);
  if (name == "sum" || name == "$sum0") {
    return {TypeKind::Decimal, decimal_type(input.length + kSumDigits, 0).length, input.scale};
  }
  if (name == "floor" || name.starts_with("ceil")) return decimal_type(input.length - input.scale + 1, 0);
  return input;
}

Type text_result(std::string_view name, TypeKind kind, std::span<const ExprPtr> args) {
  Type type{kind};
  for (const ExprPtr& arg : args) {
    const int length = arg->type.kind == TypeKind::Array ? part_type(arg->type, 0).length : arg->type.length;
    type.length = std::min(name == "concat" ? type.length + length : std::max(type.length, length), longest(kind));
  }
  return type;
}

/// The type of the arguments, or of their elements, that have this outline.
Type like_arguments(const Type& outline, std::span<const ExprPtr> args) {
  const auto fits = [&](const Type& type) {
    return type.kind == outline.kind && (!outline.fields || part_type(type, 0).kind == part_type(outline, 0).kind);
  };
  Type found;
  for (const ExprPtr& arg : args) {
    const Type type = fits(arg->type) ? arg->type : part_type(arg->type, 0);
    if (!fits(type)) continue;
    found = found.kind == TypeKind::Unknown ? type : found == type ? found : guess(found);
  }
  return found.kind == TypeKind::Unknown ? outline : found;
}

Type completed(std::string_view name, const Type& outline, std::span<const ExprPtr> args) {
  if (name == "array") return array_of(element_for(args, 1));
  if (name == "map") return map_of(element_for(args, 2), element_for(args.subspan(args.empty() ? 0 : 1), 2));
  if (name == "str_to_map") return map_of({TypeKind::String}, {TypeKind::String});
  if (name == "struct" || name == "named_struct") return struct_type(args, name != "struct");
  if (args.empty()) return outline;
  const Type& first = args.front()->type;
  if (name.starts_with("map_")) return array_of(part_type(first, name == "map_keys" ? 0 : 1));
  if (name.starts_with("collect_")) return array_of(first.is_complex() ? guess(first) : first);
  if (name == "index") return part_type(first, first.kind == TypeKind::Map ? 1 : 0);
  if (outline.kind == TypeKind::Decimal) return decimal_result(name, args);
  if (outline.kind == TypeKind::Varchar || outline.kind == TypeKind::Char) return text_result(name, outline.kind, args);
  return outline.is_complex() ? like_arguments(outline, args) : outline;
}

std::vector<Column> numbered(std::string_view prefix, const std::vector<Type>& types) {
  std::vector<Column> columns;
  for (const Type& type : types) columns.push_back({std::string(prefix) + std::to_string(columns.size()), type});
  return columns;
}

std::vector<Column> stacked_columns(std::span<const ExprPtr> args) {
  const auto rows =
      static_cast<std::size_t>(std::max<std::int64_t>(source::parse_integer(args[0]->name).value_or(1), 1));
  const std::size_t width = (args.size() - 1 + rows - 1) / rows;
  std::vector<Type> types;
  for (std::size_t i = 0; i < width; ++i) types.push_back(guess(common_type_of(args.subspan(1 + i), width)));
  return numbered("col", types);
}

}  // namespace

Judgement judge(const Signature& signature, std::span<const Argument> arguments) {
  const auto is_guessed = [](const Argument& argument) { return argument.type.guessed; };
  if (std::ranges::none_of(arguments, is_guessed)) return signature.judge(arguments);
  std::vector<Argument> known(arguments.begin(), arguments.end());
  std::ranges::replace_if(known, is_guessed, Argument{});
  Judgement judgement = signature.judge(known);
  if (judgement.accepted() && (judgement.result.kind == TypeKind::Unknown || judgement.result.is_complex())) {
    judgement.result = guess(signature.judge(arguments).result);
  }
  return judgement;
}

Type complete_result(std::string_view name, const Type& outline, std::span<const ExprPtr> args) {
  const Type type = completed(name, outline, args);
  return outline.guessed ? guess(type) : type;
}

Type result_type(std::string_view name, std::span<const ExprPtr> args) {
  const Signature* signature = find_signature(name, kLatestRelease);
  if (signature == nullptr) return {};
  // Its `*` and its DISTINCT over several values are not arguments that were recorded.
  if (name == "count") return signature->judge(std::array{Argument{}}).result;
  std::vector<Argument> arguments;
  for (const ExprPtr& arg : args) arguments.push_back({arg->type});
  const Judgement judgement = judge(*signature, arguments);
  return judgement.accepted() ? complete_result(name, judgement.result, args) : Type{};
}

std::vector<Column> generated_columns(const Expr& call) {
  if (call.args.empty()) return {};
  const Type& input = call.args.front()->type;
  const Type element = part_type(input, 0);
  if (call.name == "explode" && input.kind == TypeKind::Map) return {{"key", element}, {"value", part_type(input, 1)}};
  if (call.name == "explode" && input.kind == TypeKind::Array) return {{"col", element}};
  if (call.name == "posexplode" && input.kind == TypeKind::Map) {
    return {{"pos", {TypeKind::Int}}, {"key", element}, {"val", part_type(input, 1)}};
  }
  if (call.name == "posexplode") return {{"pos", {TypeKind::Int}}, {"val", element}};
  if (call.name == "stack") return stacked_columns(call.args);
  if (call.name == "json_tuple" || call.name == "parse_url_tuple") {
    return numbered("c", std::vector<Type>(call.args.size() - 1, {TypeKind::String}));
  }
  std::vector<Column> columns;
  if (call.name == "inline" && element.fields) {
    for (const catalog::Field& field : *element.fields)
      columns.push_back({field.name, field_type(element, field.name)});
  }
  return columns;
}

}  // namespace advisor::logical::binding
