#include <fmt/core.h>

#include <algorithm>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "rules/support/words.h"
#include "rules/upgrades/notes.h"
#include "source/ascii.h"

namespace advisor::rules::upgrades {
namespace {

using logical::ExprKind;

constexpr std::string_view kKeepPatterns = "On Hive 4, SET hive.datetime.formatter=SIMPLE keeps the old reading.";
constexpr Topic kPatterns{"date patterns", kKeepPatterns};
constexpr Topic kLenientPatterns{"text that does not quite fit its date pattern", kKeepPatterns, false};
constexpr Topic kOddDates{"odd text as a date", "This matters only if the data holds such text.", false};
constexpr Topic kDateResults{"functions that came to return a date",
                             "Compare with a whole date, as yyyy-MM-dd, or cast the result to string."};

constexpr Versions kRefusesImpossibleDates = since(Release::V4_0);
constexpr Versions kFunctionsRefuseIsoTimes = only(Release::V3_1);
constexpr Versions kCastsIsoTimes = since(Release::V3_1);
constexpr Versions kCastsDateTextToTimestamp = since(Release::V2_3);
constexpr Versions kFunctionsReturnDates = since(Release::V2_1);
/// Hive 4.0 runs on Java 8, whose DateTimeFormatter cannot tell where seconds end and their fraction starts.
constexpr Versions kNeedsPointBeforeFraction = only(Release::V4_0);
constexpr Versions kIgnoresZoneInText = only(Release::V4_0);
/// Java 21, on which Hive 4.2 runs, has mended `F`.
constexpr Versions kPrintsDayWithinWeek = until(Release::V4_1);

/// A run of one letter, or with no letter one character that stands for itself.
struct PatternField {
  char letter = 0;
  std::size_t count = 1;
  char literal = 0;
};
using Pattern = std::vector<PatternField>;

Pattern fields_of(std::string_view text) {
  Pattern fields;
  bool quoted = false;
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (text[at] == '\'') {
      quoted = !quoted;
    } else if (quoted || !source::is_letter(text[at])) {
      fields.push_back({.literal = text[at]});
    } else if (at > 0 && text[at - 1] == text[at]) {
      ++fields.back().count;
    } else {
      fields.push_back({text[at]});
    }
  }
  return fields;
}

bool has_field(const Pattern& pattern, std::string_view letters) {
  return std::ranges::any_of(
      pattern, [&](const PatternField& field) { return letters.find(field.letter) != std::string_view::npos; });
}

/// What SimpleDateFormat and DateTimeFormatter make of something.
struct Readings {
  std::string simple;
  std::string strict;
};

std::optional<Readings> when_printed(const PatternField& field, const Notes& notes) {
  const std::string run = "`" + std::string(std::min<std::size_t>(field.count, 9), field.letter) + "`";
  const auto prints = [&](const char* simple, const char* strict) {
    return Readings{fmt::format("prints {} as {}", run, simple), fmt::format("prints it as {}", strict)};
  };
  if (field.letter == 'u') return prints("the day of the week", "the year");
  if (field.letter == 'F') {
    Readings readings = prints("the week of the month", "the day within that week");
    if (!notes.on(kPrintsDayWithinWeek)) readings.strict = readings.simple;
    return readings;
  }
  if (field.letter == 'S' && field.count != 3) return prints("a number of milliseconds", "a fraction of a second");
  if ((field.letter == 'M' || field.letter == 'E') && field.count == 5) return prints("a name", "one letter");
  if ((field.letter == 'a' && field.count > 1) || (has_field({field}, "dHhms") && field.count > 2)) {
    return Readings{"takes " + run, "gives NULL"};
  }
  return std::nullopt;
}

/// Whether the text has the digits and separators that a pattern of numbers asks for, and no more.
bool fits_pattern(std::string_view text, const Pattern& pattern) {
  for (const PatternField& field : pattern) {
    if (field.letter == 0) {
      if (!text.starts_with(field.literal)) return false;
      text.remove_prefix(1);
      continue;
    }
    if (!has_field({field}, "yMdHhmsS") || (field.letter == 'M' && field.count > 2)) return true;
    const auto digits = static_cast<std::size_t>(std::ranges::find_if_not(text, source::is_digit) - text.begin());
    if (digits < field.count) return false;
    text.remove_prefix(field.count == 1 ? digits : field.count);
  }
  return text.empty();
}

std::optional<Readings> when_parsed(const Pattern& pattern, const logical::Expr& text, const Notes& notes) {
  if (has_field(pattern, "Y")) return Readings{"gives the start of the week-based year `Y`", "gives NULL"};
  if (!has_field(pattern, "yu") || !(has_field(pattern, "D") || (has_field(pattern, "M") && has_field(pattern, "d")))) {
    return Readings{"fills in the year, month or day that the pattern lacks", "gives NULL"};
  }
  if (has_field(pattern, "h") && !has_field(pattern, "a"))
    return Readings{"reads `hh` as the hour of the day", "cannot read it without `a`"};
  if (has_field(pattern, "zZX")) {
    const std::string heeds = "heeds the zone in the text";
    return Readings{heeds, notes.on(kIgnoresZoneInText) ? "ignores it" : heeds};
  }
  for (std::size_t i = 0; i < pattern.size(); ++i) {
    if (pattern[i].letter == 'y' && pattern[i].count == 2)
      return Readings{"reads the year 99 as 1999", "reads it as 2099"};
    if (i > 0 && pattern[i].letter == 'S' && pattern[i - 1].letter != 0) {
      const std::string reads = "reads milliseconds that have no point before them";
      return Readings{reads, notes.on(kNeedsPointBeforeFraction) ? "gives NULL" : reads};
    }
  }
  if (text.kind != ExprKind::Literal || fits_pattern(text.name, pattern)) return std::nullopt;
  // A text that ends before the pattern does is NULL everywhere.
  if (std::ranges::count_if(text.name, std::not_fn(source::is_digit)) <
      std::ranges::count(pattern, 0, &PatternField::letter))
    return std::nullopt;
  return Readings{"makes a time of a text that does not fit the pattern", "gives NULL"};
}

/// A column or a piece of one. What a date function returns is well formed.
bool may_be_odd_text(const logical::Expr& expr) {
  const bool textual = expr.type.is_text() || expr.type.kind == catalog::TypeKind::Unknown;
  return textual && expr.reads_columns &&
         (expr.kind == ExprKind::Column ||
          !is_one_of(expr.name, {"from_unixtime", "date_format", "to_date", "date_add", "date_sub", "last_day",
                                 "add_months", "trunc", "next_day"}));
}

void note_pattern(Notes& notes, const logical::Expr& call) {
  const bool parses = call.op == logical::Op::UnixTimestamp || call.op == logical::Op::ToUnixTimestamp;
  if (!parses && call.name != "date_format" && call.name != "from_unixtime") return;
  if (call.args.size() > 1 && call.args[1]->kind != ExprKind::Literal) return;
  const Pattern pattern = fields_of(call.args.size() > 1 ? call.args[1]->name : "yyyy-MM-dd HH:mm:ss");
  const settings::Settings& settings = notes.context().settings();
  const bool strict = settings.exists("hive.datetime.formatter") &&
                      !source::iequals(settings.text("hive.datetime.formatter"), "SIMPLE");
  const auto add = [&](const Topic& topic, const Readings& readings) {
    notes.add(topic, call.range, strict ? readings.strict : readings.simple);
  };
  const logical::Expr& value = *call.args.front();
  if (!parses) {
    for (const PatternField& field : pattern) {
      if (const auto readings = when_printed(field, notes)) return add(kPatterns, *readings);
    }
  } else if (value.type.is_text() || value.type.kind == catalog::TypeKind::Unknown) {
    if (const auto readings = when_parsed(pattern, value, notes)) return add(kPatterns, *readings);
    if (may_be_odd_text(value))
      add(kLenientPatterns, {"reads as much of the text as fits the pattern", "gives NULL unless all of it fits"});
  }
}

void note_odd_dates(Notes& notes, const logical::Expr& call) {
  if (std::ranges::none_of(call.args, [](const auto& arg) { return arg->type.is_text() && may_be_odd_text(*arg); }))
    return;
  const bool to_timestamp = call.op == logical::Op::Cast && call.type.kind == catalog::TypeKind::Timestamp;
  const bool casts = to_timestamp || (call.op == logical::Op::Cast && call.type.kind == catalog::TypeKind::Date);
  const bool converts = is_one_of(call.name, {"to_date", "date_add", "date_sub", "last_day"});
  if (!casts && !converts && !is_one_of(call.name, {"year", "month", "day", "datediff", "date_format", "add_months"}))
    return;
  if (to_timestamp && !notes.on(kCastsDateTextToTimestamp)) {
    notes.add(kOddDates, call.range, "gives NULL for a date without a time");
    return;
  }
  const bool refuses_iso = casts ? !notes.on(kCastsIsoTimes) : converts && notes.on(kFunctionsRefuseIsoTimes);
  notes.add(kOddDates, call.range,
            std::string(notes.on(kRefusesImpossibleDates) ? "gives NULL for '2021-02-30' or '0000-00-00'"
                                                          : "moves '2021-02-30' into March") +
                (refuses_iso ? " but gives NULL for '2021-03-04T05:06:07'" : ""));
}

void note_date_comparison(Notes& notes, const logical::Expr& call) {
  if (!logical::is_comparison(call.op) && call.op != logical::Op::Between) return;
  const auto returns_date = [](const auto& arg) {
    return arg->kind == ExprKind::Call && is_one_of(arg->name, {"to_date", "date_add", "date_sub"});
  };
  const auto is_other_text = [](const auto& arg) {
    return arg->kind == ExprKind::Literal && arg->type.is_text() && !fits_pattern(arg->name, fields_of("yyyy-MM-dd"));
  };
  if (std::ranges::none_of(call.args, returns_date) || std::ranges::none_of(call.args, is_other_text)) return;
  notes.add(
      kDateResults, call.range,
      notes.on(kFunctionsReturnDates) ? "compares dates, which is NULL if the text starts with none" : "compares text");
}

}  // namespace

void note_date_texts(Notes& notes) {
  for (const logical::Expr* call : notes.context().nodes().calls) {
    note_pattern(notes, *call);
    note_odd_dates(notes, *call);
    note_date_comparison(notes, *call);
  }
}

}  // namespace advisor::rules::upgrades
