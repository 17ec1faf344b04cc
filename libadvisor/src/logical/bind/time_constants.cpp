#include "logical/bind/time_constants.h"

#include <algorithm>
#include <array>
#include <chrono>

#include "source/ascii.h"
#include "source/versions.h"
#include "syntax/lexer.h"

namespace advisor::logical::binding {
namespace {

/// java.sql.Date and Timestamp read the text: a year of four digits, no `T`, and nothing after a date.
constexpr Versions kReadsAsJdbc = until(Release::V2_3);
/// A thirteenth month is the next January.
constexpr Versions kCarriesMonths = only(Release::V3_1);
/// 30 February and 24:00 are no longer carried into the next month or day.
constexpr Versions kCarriesNothing = since(Release::V4_0);

std::string_view take_digits(std::string_view& text) {
  const std::string_view digits{text.begin(), std::ranges::find_if_not(text, source::is_digit)};
  text.remove_prefix(digits.size());
  return digits;
}

bool take_sign(std::string_view& text, char sign) {
  if (!text.starts_with(sign)) return false;
  text.remove_prefix(1);
  return true;
}

constexpr std::size_t kLongNumber = 9;

/// Three numbers: the first has at most `first` digits, and the others `later`.
std::optional<std::array<int, 3>> take_three(std::string_view& text, char separator, std::size_t first,
                                             std::size_t later) {
  std::array<int, 3> numbers{};
  for (std::size_t i = 0; i < numbers.size(); ++i) {
    if (i > 0 && !take_sign(text, separator)) return std::nullopt;
    const std::string_view digits = take_digits(text);
    if (digits.empty() || digits.size() > (i == 0 ? first : later)) return std::nullopt;
    numbers[i] = static_cast<int>(*source::parse_integer(digits));
  }
  return numbers;
}

bool is_day(const std::array<int, 3>& date, Release version) {
  using namespace std::chrono;
  constexpr int kYearsOfCycle = 400;
  const year_month_day named{year(date[0] % kYearsOfCycle), month(static_cast<unsigned>(date[1])),
                             day(static_cast<unsigned>(date[2]))};
  return kCarriesNothing.has(version) ? named.ok()
                                      : kCarriesMonths.has(version) || (named.month().ok() && named.day().ok());
}

}  // namespace

std::optional<std::string_view> time_fault(std::string_view text, TimeForm form, Release version) {
  if (syntax::has_placeholder(text) || text.find_first_of("{%") != std::string_view::npos) return std::nullopt;
  const std::string_view malformed =
      form == TimeForm::Timestamp ? "is not written as yyyy-MM-dd HH:mm:ss" : "is not written as yyyy-MM-dd";
  const bool jdbc = kReadsAsJdbc.has(version);
  text = source::trim(text);
  if (!jdbc && !take_sign(text, '-')) take_sign(text, '+');
  if (jdbc && text.find('-') != 4) return malformed;
  const auto date = take_three(text, '-', kLongNumber, 2);
  if (!date || (form == TimeForm::Date && jdbc && !text.empty())) return malformed;
  if (!is_day(*date, version)) return "names a day that does not exist";
  if (form != TimeForm::Timestamp) return std::nullopt;

  constexpr std::size_t kFractionDigits = 9;
  const std::size_t digits = jdbc ? kLongNumber : 2;
  const auto time =
      take_sign(text, ' ') || (!jdbc && take_sign(text, 'T')) ? take_three(text, ':', digits, digits) : std::nullopt;
  if (!time || (take_sign(text, '.') && take_digits(text).size() > kFractionDigits) || !text.empty()) return malformed;
  const auto [hour, minute, second] = *time;
  if (kCarriesNothing.has(version) && (hour > 23 || minute > 59 || second > 59))
    return "names a time that does not exist";
  return std::nullopt;
}

}  // namespace advisor::logical::binding
