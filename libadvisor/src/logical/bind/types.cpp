#include "logical/bind/types.h"

#include <algorithm>
#include <memory>
#include <utility>

#include "logical/conversion.h"

namespace advisor::logical::binding {
namespace {

using catalog::Type;
using catalog::TypeKind;

constexpr int kMaxPrecision = 38;
constexpr int kLeastScale = 6;

bool is_time(const Type& type) { return type.kind >= TypeKind::Date && type.kind <= TypeKind::TimestampLocalZone; }
bool is_exact(const Type& type) { return type.is_integer() || type.kind == TypeKind::Decimal; }

Type decimal_arithmetic(std::string_view op, const Type& a, const Type& b) {
  const int scale = std::max(a.scale, b.scale);
  if (op == "*") return decimal_type(a.length + b.length + 1, a.scale + b.scale);
  if (op == "%") return decimal_type(std::min(a.length - a.scale, b.length - b.scale) + scale, scale);
  if (op != "/") return decimal_type(std::max(a.length - a.scale, b.length - b.scale) + scale + 1, scale);
  const int quotient_scale = std::max(kLeastScale, a.scale + b.length + 1);
  return decimal_type(a.length - a.scale + b.scale + quotient_scale, quotient_scale);
}

}  // namespace

Type complex_type(TypeKind kind, std::vector<catalog::Field> fields) {
  return {.kind = kind, .fields = std::make_shared<const std::vector<catalog::Field>>(std::move(fields))};
}

Type array_of(Type element) { return complex_type(TypeKind::Array, {{"", std::move(element)}}); }

Type part_type(const Type& type, std::size_t index) {
  return type.fields && index < type.fields->size() ? (*type.fields)[index].type : Type{};
}

Type field_type(const Type& type, std::string_view name) {
  if (type.kind == TypeKind::Array) return array_of(field_type(part_type(type, 0), name));
  if (!type.fields) return {};
  const auto found = std::ranges::find(*type.fields, name, &catalog::Field::name);
  return found == type.fields->end() ? Type{} : found->type;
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

Type arithmetic_type(std::string_view op, const Type& a, const Type& b) {
  if (op == "div") return {TypeKind::BigInt};
  if (a.kind == TypeKind::Unknown || b.kind == TypeKind::Unknown) return {};
  if (is_time(a) && is_time(b)) return {TypeKind::Interval};
  if (is_time(a) || is_time(b)) return is_time(a) ? a : b;
  if (a.kind == TypeKind::Interval || b.kind == TypeKind::Interval) {
    return {a.kind == b.kind ? TypeKind::Interval : TypeKind::Timestamp};
  }
  if (a.is_text() || b.is_text()) return {TypeKind::Double};
  if (is_exact(a) && is_exact(b) && (a.kind == TypeKind::Decimal || b.kind == TypeKind::Decimal)) {
    return decimal_arithmetic(op, as_decimal(a), as_decimal(b));
  }
  return op == "/" ? Type{TypeKind::Double} : common_type(a, b);
}

}  // namespace advisor::logical::binding
