#include "logical/conversion.h"

#include <algorithm>

#include "source/ascii.h"

namespace advisor::logical {
namespace {

using catalog::Type;
using catalog::TypeKind;

constexpr int kMaxPrecision = 38;

/// The strict check covers CHAR, VARCHAR, DECIMAL and constants (TypeInfoUtils.isConversionLossy).
constexpr Versions kChecksAllLossyPairs = since(Release::V4_0);
/// It covers a BIGINT beside a DOUBLE.
constexpr Versions kChecksDoubles = until(Release::V2_3) | since(Release::V4_0);
/// It covers a BIGINT column beside a text constant that is no whole number.
constexpr Versions kChecksOtherTexts = since(Release::V2_1);

bool is_time(const Type& type) { return type.kind >= TypeKind::Date && type.kind <= TypeKind::TimestampLocalZone; }

Type common_number(const Type& a, const Type& b) {
  if (a.kind != TypeKind::Decimal && b.kind != TypeKind::Decimal) return {std::max(a.kind, b.kind)};
  const Type& other = a.kind == TypeKind::Decimal ? b : a;
  if (other.kind == TypeKind::Float || other.kind == TypeKind::Double) return {other.kind};
  const Type x = as_decimal(a);
  const Type y = as_decimal(b);
  const int whole_digits = std::max(x.length - x.scale, y.length - y.scale);
  const int scale = std::min(std::max(x.scale, y.scale), kMaxPrecision - whole_digits);
  return {TypeKind::Decimal, whole_digits + scale, scale};
}

}  // namespace

Type as_decimal(const Type& type) {
  switch (type.kind) {
    case TypeKind::TinyInt:
      return {TypeKind::Decimal, 3};
    case TypeKind::SmallInt:
      return {TypeKind::Decimal, 5};
    case TypeKind::Int:
      return {TypeKind::Decimal, 10};
    case TypeKind::BigInt:
      return {TypeKind::Decimal, 19};
    default:
      return type;
  }
}

Type common_type(const Type& a, const Type& b) {
  if (a.kind == TypeKind::Void) return b;
  if (b.kind == TypeKind::Void) return a;
  if (a.kind == TypeKind::Unknown || b.kind == TypeKind::Unknown) return {};
  if (a.is_numeric() && b.is_numeric()) return common_number(a, b);
  if (a.kind == b.kind) return a.length >= b.length ? a : b;
  if (a.is_text() || b.is_text()) return {TypeKind::String};
  if (is_time(a) && is_time(b)) return {std::max(a.kind, b.kind)};
  return {};
}

Type comparison_type(const Type& a, const Type& b) {
  if (a.is_text() && is_time(b)) return b;
  if (b.is_text() && is_time(a)) return a;
  const auto needs_double = [](const Type& number, const Type& other) {
    return number.is_numeric() && (other.is_text() || other.kind == TypeKind::Timestamp);
  };
  if (needs_double(a, b) || needs_double(b, a)) return {TypeKind::Double};
  return common_type(a, b);
}

bool is_lossy_pair(const Type& exact, const Type& other) {
  if (exact.kind == TypeKind::BigInt) return other.is_text() || other.kind == TypeKind::Double;
  return exact.kind == TypeKind::Decimal && other.is_text();
}

bool fails_type_safety(const Expr& comparison, Release version) {
  const bool exact_first = is_lossy_pair(comparison.args[0]->type, comparison.args[1]->type);
  const Expr& exact = *comparison.args[exact_first ? 0 : 1];
  const Expr& other = *comparison.args[exact_first ? 1 : 0];
  if (!is_lossy_pair(exact.type, other.type) || exact.type.guessed || other.type.guessed) return false;
  if (kChecksAllLossyPairs.has(version)) return true;
  const bool text = other.type.kind == TypeKind::String;
  if (exact.type.kind != TypeKind::BigInt || (!text && (other.type.is_text() || !kChecksDoubles.has(version))))
    return false;
  if (exact.kind == ExprKind::Literal && (!text || is_constant(other))) return false;
  const bool written_out = other.kind == ExprKind::Literal || other.kind == ExprKind::Placeholder;
  if (exact.kind != ExprKind::Column || !written_out) return true;
  // Hive first reads a constant as a value of the column's type. If it is none, nothing is equal to it.
  return other.kind == ExprKind::Literal && comparison.op != Op::Equal && !source::parse_integer(other.name) &&
         (!text || kChecksOtherTexts.has(version));
}

ExprPtr converted(const ExprPtr& expr, const Type& type) {
  const TypeKind from = expr->type.kind;
  if (from == type.kind || from == TypeKind::Unknown || type.kind == TypeKind::Unknown) return expr;
  return call(Op::Cast, {expr}, type);
}

ExprPtr converted_exactly(const ExprPtr& expr, const Type& type) {
  const bool sized = type.kind == TypeKind::Decimal || type.kind == TypeKind::Varchar || type.kind == TypeKind::Char;
  const bool resized = sized && expr->type.kind == type.kind && !(expr->type == type);
  return resized ? call(Op::Cast, {expr}, type) : converted(expr, type);
}

}  // namespace advisor::logical
