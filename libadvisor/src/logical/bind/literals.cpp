#include "logical/bind/literals.h"

#include <fmt/core.h>

#include <algorithm>
#include <cstdint>
#include <limits>
#include <utility>

#include "logical/bind/time_constants.h"
#include "logical/bind/types.h"
#include "logical/traits.h"
#include "source/ascii.h"
#include "syntax/lexer.h"

namespace advisor::logical::binding {
namespace {

using catalog::Type;
using catalog::TypeKind;

Type decimal_of(std::string_view digits) {
  const std::size_t point = std::min(digits.find('.'), digits.size());
  const std::size_t whole = point - std::min(digits.find_first_not_of('0'), point);
  const std::size_t scale = point == digits.size() ? 0 : digits.size() - point - 1;
  return decimal_type(static_cast<int>(std::max<std::size_t>(whole + scale, 1)), static_cast<int>(scale));
}

Type number_type(std::string_view digits, std::string_view suffix, Release version) {
  if (suffix == "y") return {TypeKind::TinyInt};
  if (suffix == "s") return {TypeKind::SmallInt};
  if (suffix == "l") return {TypeKind::BigInt};
  if (suffix == "f") return {TypeKind::Float};
  if (suffix == "bd") return decimal_of(digits);
  if (!suffix.empty() || digits.find('e') != std::string_view::npos) return {TypeKind::Double};
  if (const auto whole = source::parse_integer(digits)) {
    return {*whole <= std::numeric_limits<std::int32_t>::max() ? TypeKind::Int : TypeKind::BigInt};
  }
  return traits::kFractionsAreDecimals.has(version) ? decimal_of(digits) : Type{TypeKind::Double};
}

Expr number(std::string_view spelling, Release version) {
  std::string digits = source::lower(spelling);
  const std::size_t end = digits.find_last_of("0123456789.") + 1;
  const std::string suffix = digits.substr(end);
  digits.resize(end);
  return {.kind = ExprKind::Literal, .type = number_type(digits, suffix, version), .name = digits};
}

Expr text(const std::string& value, Type type) {
  return {.kind = syntax::has_placeholder(value) ? ExprKind::Placeholder : ExprKind::Literal,
          .type = std::move(type),
          .name = value};
}

void check_number(const Expr& number, source::Range range, const Context& context) {
  constexpr int kInvalidNumber = 10029;
  const TypeKind kind = number.type.kind;
  if (kind != TypeKind::TinyInt && kind != TypeKind::SmallInt && kind != TypeKind::BigInt) return;
  const std::int64_t most = kind == TypeKind::TinyInt ? INT8_MAX : kind == TypeKind::SmallInt ? INT16_MAX : INT64_MAX;
  if (const auto value = source::parse_integer(number.name); value && *value <= most) return;
  context.refuse({Refusal::Kind::Type, range, "This number is too large for the type that its suffix gives it.",
                  "Leave the suffix out.", kInvalidNumber});
}

void check_date(const syntax::Expr& constant, const Context& context) {
  const TimeForm form = constant.qualifier == "timestamp" ? TimeForm::Timestamp
                        : constant.qualifier == "date"    ? TimeForm::Date
                                                          : TimeForm::StartsWithDate;
  if (const auto fault = time_fault(constant.text, form, context.settings().version())) {
    context.refuse({Refusal::Kind::Type, constant.range, fmt::format("This constant {}.", *fault),
                    "Correct it, or parse it with `unix_timestamp` and a pattern."});
  }
}

}  // namespace

Expr bind_literal(const syntax::Expr& expr, const Context& context) {
  switch (expr.kind) {
    case syntax::ExprKind::Boolean:
      return text(expr.text, {TypeKind::Boolean});
    case syntax::ExprKind::Number: {
      Expr value = number(expr.text, context.settings().version());
      check_number(value, expr.range, context);
      return value;
    }
    case syntax::ExprKind::String:
      return text(expr.text, {TypeKind::String});
    case syntax::ExprKind::TypedString:
      check_date(expr, context);
      return text(expr.text, catalog::parse_type(expr.qualifier));
    case syntax::ExprKind::Placeholder:
      return {.kind = ExprKind::Placeholder, .name = expr.text};
    case syntax::ExprKind::Default:
      return {.kind = ExprKind::Placeholder, .name = "DEFAULT"};
    default:
      return {.type = {TypeKind::Void}};
  }
}

}  // namespace advisor::logical::binding
