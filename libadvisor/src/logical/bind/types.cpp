#include "logical/bind/types.h"

#include <algorithm>
#include <array>
#include <memory>
#include <utility>

#include "logical/conversion.h"
#include "logical/traits.h"

namespace advisor::logical::binding {
namespace {

using catalog::Type;
using catalog::TypeKind;

constexpr int kMaxPrecision = 38;
constexpr int kLeastScale = 6;

/// A part of what is guessed is guessed.
Type within(const Type& whole, Type part) { return whole.guessed ? guess(std::move(part)) : part; }

}  // namespace

Type guess(Type type) {
  type.guessed = true;
  return type;
}

bool is_known(const Type& type) { return type.kind != TypeKind::Unknown && !type.guessed; }

bool has_declared_types(const catalog::Table& table) {
  static constexpr auto kFaithful = std::to_array<std::string_view>(
      {"LazySimpleSerDe", "OrcSerde", "ParquetHiveSerDe", "ColumnarSerDe", "LazyBinarySerDe", "JsonSerDe"});
  const auto is_it = [&](std::string_view serde) { return table.serde.ends_with(serde); };
  return table.columns_known && table.format != catalog::Format::Avro &&
         (table.serde.empty() || std::ranges::any_of(kFaithful, is_it));
}

bool has_shape(const Type& value, const Type& column) {
  if (!is_known(value) || !is_known(column)) return true;
  if (value.kind != column.kind) return false;
  if (!value.fields || !column.fields) return true;
  return std::ranges::equal(*value.fields, *column.fields, [](const catalog::Field& a, const catalog::Field& b) {
    return a.name == b.name && has_shape(a.type, b.type);
  });
}

bool have_common_parts(const Type& a, const Type& b) {
  if (!is_known(a) || !is_known(b) || a.kind != b.kind || !a.fields || !b.fields) return true;
  if (a.kind == TypeKind::Map) return has_shape(a, b);
  return std::ranges::equal(*a.fields, *b.fields, [](const catalog::Field& x, const catalog::Field& y) {
    return x.name == y.name && have_common_parts(x.type, y.type);
  });
}

Type united(const Type& a, const Type& b) {
  const bool alike =
      a.kind == TypeKind::Void || b.kind == TypeKind::Void || (a.is_complex() ? a == b : a.kind == b.kind);
  return alike && !a.guessed && !b.guessed ? common_type(a, b) : guess(common_type(a, b));
}

Type complex_type(TypeKind kind, std::vector<catalog::Field> fields) {
  return {.kind = kind, .fields = std::make_shared<const std::vector<catalog::Field>>(std::move(fields))};
}

Type array_of(Type element) { return complex_type(TypeKind::Array, {{"", std::move(element)}}); }

Type part_type(const Type& type, std::size_t index) {
  return type.fields && index < type.fields->size() ? within(type, (*type.fields)[index].type) : Type{};
}

Type field_type(const Type& type, std::string_view name) {
  if (type.kind == TypeKind::Array) return array_of(field_type(part_type(type, 0), name));
  if (!type.fields) return {};
  const auto found = std::ranges::find(*type.fields, name, &catalog::Field::name);
  return found == type.fields->end() ? Type{} : within(type, found->type);
}

Type common_type_of(std::span<const ExprPtr> values, std::size_t step) {
  Type type{TypeKind::Void};
  for (std::size_t i = 0; i < values.size(); i += step) type = common_type(type, values[i]->type);
  return type;
}

Type decimal_type(int precision, int scale) {
  if (precision <= kMaxPrecision) return {TypeKind::Decimal, precision, scale};
  return {TypeKind::Decimal, kMaxPrecision,
          std::max(kMaxPrecision - (precision - scale), std::min(scale, kLeastScale))};
}

int longest(TypeKind kind) { return kind == TypeKind::Char ? 255 : 65535; }

Type decimal_arithmetic(std::string_view op, const Type& left, const Type& right, Release version) {
  const Type a = as_decimal(left);
  const Type b = as_decimal(right);
  const int scale = std::max(a.scale, b.scale);
  const auto cut = [&](int precision, int places) -> Type {
    if (traits::kDecimalsGiveUpScale.has(version)) return decimal_type(precision, places);
    return {TypeKind::Decimal, std::min(precision, kMaxPrecision), std::min(places, kMaxPrecision)};
  };
  if (op == "*") return cut(a.length + b.length + 1, a.scale + b.scale);
  if (op == "%") return cut(std::min(a.length - a.scale, b.length - b.scale) + scale, scale);
  if (op != "/") return cut(std::max(a.length - a.scale, b.length - b.scale) + scale + 1, scale);
  const int quotient_scale = std::max(kLeastScale, a.scale + b.length + 1);
  return decimal_type(a.length - a.scale + b.scale + quotient_scale, quotient_scale);
}

}  // namespace advisor::logical::binding
