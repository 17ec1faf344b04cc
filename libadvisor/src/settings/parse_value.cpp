#include "settings/parse_value.h"

#include <algorithm>
#include <array>
#include <limits>
#include <string>

#include "source/ascii.h"

namespace advisor::settings {
namespace {

std::string_view without_plus(std::string_view text) {
  text = source::trim(text);
  return text.starts_with('+') && !text.starts_with("+-") ? text.substr(1) : text;
}

}  // namespace

std::optional<bool> parse_boolean(std::string_view text) {
  if (text == "true" || text == "false") return text == "true";
  text = source::trim(text);
  if (source::iequals(text, "true")) return true;
  if (source::iequals(text, "false")) return false;
  return std::nullopt;
}

std::optional<std::int64_t> parse_long(std::string_view text) { return source::parse_integer(without_plus(text)); }

std::optional<double> parse_float(std::string_view text) {
  text = without_plus(text);
  if (!text.empty() && (source::lower(text.back()) == 'f' || source::lower(text.back()) == 'd')) text.remove_suffix(1);
  return source::parse_real(text);
}

std::optional<std::int64_t> parse_size(std::string_view text) {
  constexpr std::array<std::string_view, 6> kUnits{"", "kb", "mb", "gb", "tb", "pb"};
  const std::string_view digits{text.begin(), std::ranges::find_if(text, source::is_letter)};
  const std::string unit = source::lower(source::trim(text.substr(digits.size())));
  const auto* const found = std::ranges::find(kUnits, unit == "b" || unit == "bytes" ? "" : unit);
  const auto number = parse_long(digits);
  if (!number || found == kUnits.end()) return std::nullopt;
  const std::int64_t factor = std::int64_t{1} << (10 * (found - kUnits.begin()));
  const std::int64_t most = std::numeric_limits<std::int64_t>::max() / factor;
  return *number > most || *number < -most ? std::nullopt : std::optional(*number * factor);
}

}  // namespace advisor::settings
