#include "rules/expressions/date_shapes.h"

#include <algorithm>
#include <array>

#include "rules/support/words.h"

namespace advisor::rules {
namespace {

using syntax::ExprKind;

constexpr std::array<std::string_view, 5> kShapes{kHiveDate, "yyyyMMdd", "yyyy/MM/dd", "yyyy-MM", "yyyyMM"};

bool between(std::string_view digits, int low, int high) {
  const auto value = std::ranges::all_of(digits, source::is_digit) ? source::parse_integer(digits) : std::nullopt;
  return value && *value >= low && *value <= high;
}

bool has_shape(std::string_view text, std::string_view shape) {
  const auto fits = [](char c, char mark) { return source::is_letter(mark) || c == mark; };
  if (!std::ranges::equal(text, shape, fits)) return false;
  const std::size_t day = shape.find('d');
  return is_date(text.substr(0, 4), text.substr(shape.find('M'), 2), day < shape.size() ? text.substr(day) : "1");
}

}  // namespace

bool is_date(std::string_view year, std::string_view month, std::string_view day) {
  return (between(year, 1900, 2100) || year == "9999") && between(month, 1, 12) && between(day, 1, 31);
}

bool is_day_shape(std::string_view pattern) {
  return pattern.ends_with("dd") && std::ranges::count(kShapes, pattern) != 0;
}

std::string_view shape_of(const syntax::Expr& text) {
  const auto& parts = text.children;
  const bool call = text.kind == ExprKind::Call;
  if (call && parts.size() == 3 && is_one_of(text.text, {"substr", "substring"}))
    return is_one_of(parts[1].text, {"0", "1"}) && parts[2].text == "7" ? "yyyy-MM" : "";
  const bool formats = call && parts.size() == 2 && is_one_of(text.text, {"date_format", "from_unixtime"});
  const auto* const shape = std::ranges::find_if(kShapes, [&](std::string_view each) {
    return formats ? parts[1].text == each : text.kind == ExprKind::String && has_shape(text.text, each);
  });
  return shape != kShapes.end() ? *shape : "";
}

}  // namespace advisor::rules
