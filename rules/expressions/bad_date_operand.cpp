#include <fmt/core.h>

#include <algorithm>
#include <string_view>

#include "lint/rewrite.h"
#include "rules/support/bindings.h"
#include "rules/support/words.h"
#include "source/ascii.h"
#include "source/versions.h"
#include "syntax/lexer.h"

namespace advisor::rules {
namespace {

using syntax::Expr;
using syntax::ExprKind;

constexpr Versions kTruncatesToQuarters = since(Release::V2_3);
constexpr Versions kIntegersAreMilliseconds = since(Release::V1_2);

bool between(std::string_view digits, int low, int high) {
  const auto value = std::ranges::all_of(digits, source::is_digit) ? source::parse_integer(digits) : std::nullopt;
  return value && *value >= low && *value <= high;
}

bool is_date(std::string_view year, std::string_view month, std::string_view day) {
  return (between(year, 1900, 2100) || year == "9999") && between(month, 1, 12) && between(day, 1, 31);
}

/// How many of a call's first arguments must be dates written as yyyy-MM-dd.
std::size_t date_arguments(const Expr& expr) {
  if (expr.kind == ExprKind::Cast) return expr.type()->name == "date" && expr.text.empty() ? 1 : 0;
  if (expr.kind != ExprKind::Call) return 0;
  if (expr.text == "datediff" || expr.text == "months_between") return std::min<std::size_t>(expr.children.size(), 2);
  const bool one = is_one_of(expr.text, {"date_add", "date_sub", "add_months", "last_day", "next_day", "date_format",
                                         "year", "quarter", "month", "day", "dayofmonth", "weekofyear"}) ||
                   (expr.text == "to_date" && expr.children.size() == 1);
  return one && !expr.children.empty() ? 1 : 0;
}

/// `other` is what it is compared with; null in a date function.
void check_unquoted(lint::Context& context, Bindings& bindings, const Expr& operand, const Expr* other) {
  if (operand.kind != ExprKind::Binary || operand.range.size() > std::string_view("(2024-01-02)").size()) return;
  const std::uint32_t bracket = operand.parenthesized ? 1 : 0;
  const source::Range range{operand.range.begin + bracket, operand.range.end - bracket};
  const std::string date(range.of(context.text()));
  const auto parts = source::split(date, '-');
  if (parts.size() != 3 || !is_date(parts[0], parts[1], parts[2])) return;

  const catalog::Type type = other != nullptr ? bindings.type_of(*other) : catalog::Type{catalog::TypeKind::Date};
  const bool padded = parts[1].starts_with('0') || parts[2].starts_with('0');
  const bool full_width = parts[1].size() == 2 && parts[2].size() == 2;
  const bool unknown = type.kind == catalog::TypeKind::Unknown;
  if (!padded && (type.is_numeric() || (unknown && !full_width && !names_a_time(other->text)))) return;

  const std::int64_t value =
      *source::parse_integer(parts[0]) - *source::parse_integer(parts[1]) - *source::parse_integer(parts[2]);
  lint::Diagnosis& diagnosis =
      context.report(range, "Without quotes, `" + date + "` is a subtraction that gives " + std::to_string(value) + ".",
                     "Put the date in quotes.");
  if (!type.is_numeric()) diagnosis.offer(lint::Rewrite(context).wrap(range, "'", "'").propose("Quote the date"));
}

/// The pattern of a date that Hive's date functions cannot read; empty for anything else.
std::string_view foreign_format(const Expr& argument) {
  if (argument.kind == ExprKind::Call && argument.children.size() == 2 &&
      is_one_of(argument.text, {"date_format", "from_unixtime"})) {
    const std::string& pattern = argument.children[1].text;
    return is_one_of(pattern, {"yyyyMMdd", "yyyy/MM/dd"}) ? std::string_view(pattern) : "";
  }
  const std::string_view text = argument.text;
  if (argument.kind != ExprKind::String) return "";
  if (text.size() == 8 && is_date(text.substr(0, 4), text.substr(4, 2), text.substr(6))) return "yyyyMMdd";
  const auto parts = source::split(text, '/');
  return text.size() == 10 && parts.size() == 3 && is_date(parts[0], parts[1], parts[2]) ? "yyyy/MM/dd" : "";
}

std::optional<lint::Proposal> convert(const lint::Context& context, const Expr& argument, std::string_view format) {
  const Expr& literal = argument.kind == ExprKind::Call ? argument.children[1] : argument;
  std::string text = literal.text;
  std::erase(text, '/');
  text.insert(6, "-").insert(4, "-");
  const source::Range inside{literal.range.begin + 1, literal.range.end - 1};
  if (auto respelled = lint::Rewrite(context).replace(inside, text).propose("Write the date as yyyy-MM-dd")) {
    return respelled;
  }
  return lint::Rewrite(context)
      .wrap(argument.range, "from_unixtime(unix_timestamp(", ", '" + std::string(format) + "'), 'yyyy-MM-dd')")
      .propose("Convert the date to yyyy-MM-dd");
}

void check_format(lint::Context& context, const Expr& call, const Expr& argument) {
  const std::string_view format = foreign_format(argument);
  if (format.empty()) return;
  context
      .report(argument.range,
              (call.kind == ExprKind::Cast ? "A cast to DATE" : "`" + call.text + "`") +
                  " gives NULL for a date written as " + std::string(format) + ".",
              "Hive's date functions read only yyyy-MM-dd.")
      .offer(convert(context, argument, format));
}

/// The unit that `trunc` knows for one that it does not; empty if it has none such.
std::string_view unit_meant(const std::string& unit, bool has_quarters) {
  const std::string capitals = source::upper(unit);
  if (is_one_of(capitals, {"MONTH", "MON", "MM", "M"})) return "MM";
  if (is_one_of(capitals, {"YEAR", "YYYY", "YY", "Y", "SYYYY"})) return "YYYY";
  return has_quarters && is_one_of(capitals, {"QUARTER", "Q"}) ? "Q" : "";
}

void check_unit(lint::Context& context, const syntax::Expr& unit) {
  const bool has_quarters = kTruncatesToQuarters.has(context.version());
  if (unit.kind != ExprKind::String || syntax::has_placeholder(unit.text) ||
      is_one_of(unit.text, {"MONTH", "MON", "MM", "YEAR", "YYYY", "YY"}) ||
      (has_quarters && is_one_of(unit.text, {"QUARTER", "Q"}))) {
    return;
  }
  const std::string meant(unit_meant(unit.text, has_quarters));
  lint::Diagnosis& diagnosis = context.report(
      unit.range,
      fmt::format(
          "`trunc` gives NULL for the unit '{}': it knows only 'MM'{} and 'YYYY', and their synonyms in capitals.",
          unit.text, has_quarters ? ", 'Q'" : ""),
      meant.empty() ? "For the day use `to_date`, and for the week's Monday `date_sub(next_day(d, 'MO'), 7)`."
                    : "Write '" + meant + "'.");
  if (!meant.empty())
    diagnosis.offer(lint::Rewrite(context).replace(unit.range, "'" + meant + "'").propose("Write '" + meant + "'"));
}

/// Whether an integer counts seconds since 1970: `unix_timestamp`, give or take a constant, or a literal of that size.
bool counts_seconds(const logical::Expr& value, Bindings& bindings) {
  if (value.kind == logical::ExprKind::Column) {
    const logical::Expr* definition = bindings.definition(value.column);
    return definition != nullptr && counts_seconds(*definition, bindings);
  }
  if (const auto* number = std::get_if<std::int64_t>(&value.value)) {
    return value.type.is_integer() && *number >= 1'000'000'000 && *number < 4'000'000'000;
  }
  if (value.op == logical::Op::Plus || value.op == logical::Op::Minus) {
    return value.args[1]->type.is_integer() && is_constant(*value.args[1]) && counts_seconds(*value.args[0], bindings);
  }
  return value.kind == logical::ExprKind::Call && is_one_of(value.name, {"unix_timestamp", "to_unix_timestamp"});
}

void check_seconds(lint::Context& context, Bindings& bindings, const logical::Expr& call) {
  const bool cast = call.op == logical::Op::Cast && call.type.kind == catalog::TypeKind::Timestamp;
  if (cast ? source::iequals(context.settings().lookup("hive.int.timestamp.conversion.in.seconds").text.value_or(""),
                             "true") ||
                 context.settings().flag("hive.strict.timestamp.conversion")
           : !is_one_of(call.name, {"from_utc_timestamp", "to_utc_timestamp"})) {
    return;
  }
  if (call.args.empty() || call.args.front()->range.empty() || !kIntegersAreMilliseconds.has(context.version())) return;
  const logical::Expr& seconds = *call.args.front();
  if (!counts_seconds(seconds, bindings)) return;
  const bool atom = seconds.op != logical::Op::Plus && seconds.op != logical::Op::Minus;
  context
      .report(seconds.range,
              fmt::format("{} reads an integer as milliseconds, so these seconds give a day in early 1970.",
                          cast ? "A cast to TIMESTAMP" : "`" + call.name + "`"),
              "Multiply them by 1000.")
      .at_most(cast ? Severity::Warning : Severity::Error)
      .offer(lint::Rewrite(context)
                 .wrap(seconds.range, atom ? "" : "(", atom ? " * 1000L" : ") * 1000L")
                 .propose("Give milliseconds"));
}

void check_bad_date_operand(lint::Context& context) {
  Bindings bindings(context);
  for (const Expr* expr : context.nodes().exprs) {
    const auto& operands = expr->children;
    if (expr->kind == ExprKind::Comparison) check_unquoted(context, bindings, operands[0], &operands[1]);
    if (expr->kind == ExprKind::Comparison || expr->kind == ExprKind::Between || expr->kind == ExprKind::In) {
      for (std::size_t i = 1; i < operands.size(); ++i) check_unquoted(context, bindings, operands[i], operands.data());
    }
    for (std::size_t i = date_arguments(*expr); i-- > 0;) {
      check_unquoted(context, bindings, operands[i], nullptr);
      check_format(context, *expr, operands[i]);
    }
    if (expr->kind == ExprKind::Call && expr->text == "trunc" && operands.size() == 2 &&
        !bindings.type_of(operands[0]).is_numeric() && !context.catalog().declares_function(expr->text)) {
      check_unit(context, operands[1]);
    }
  }
  for (const logical::Expr* call : context.nodes().calls) check_seconds(context, bindings, *call);
}

}  // namespace

extern const lint::Rule kBadDateOperand{
    .name = "bad-date-operand",
    .summary = "A date lacks its quotes, or a date function is given a format or a unit that it misreads.",
    .severity = Severity::Error,
    .effect = Effect::WrongResult,
    .check = check_bad_date_operand,
};

}  // namespace advisor::rules
