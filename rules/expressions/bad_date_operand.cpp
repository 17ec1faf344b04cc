#include <fmt/core.h>

#include <algorithm>
#include <string_view>
#include <unordered_set>

#include "lint/rewrite.h"
#include "rules/expressions/date_shapes.h"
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

source::Range inside_of(const Expr& literal) { return {literal.range.begin + 1, literal.range.end - 1}; }

std::optional<lint::Proposal> convert(const lint::Context& context, const Expr& argument, std::string_view format) {
  const Expr& literal = argument.kind == ExprKind::Call ? argument.children[1] : argument;
  std::string text = literal.text;
  std::erase(text, '/');
  text.insert(6, "-").insert(4, "-");
  if (auto respelled = lint::Rewrite(context).replace(inside_of(literal), text).propose("Write the date as yyyy-MM-dd"))
    return respelled;
  return lint::Rewrite(context)
      .wrap(argument.range, "from_unixtime(unix_timestamp(", ", '" + std::string(format) + "'), 'yyyy-MM-dd')")
      .propose("Convert the date to yyyy-MM-dd");
}

/// `compared` if the call's result is compared with a text, which may well be written as its argument is.
void check_format(lint::Context& context, Bindings& bindings, const Expr& call, const Expr& argument, bool compared) {
  const std::string format(shape_of(argument));
  const bool of_number = argument.kind == ExprKind::Cast && argument.type()->name == "string" &&
                         bindings.type_of(argument.children[0]).is_integer();
  if ((format.empty() && !of_number) || format == kHiveDate || context.catalog().declares_function(call.text)) return;
  const std::string function = call.kind == ExprKind::Cast ? "A cast to DATE" : "`" + call.text + "`";
  if (of_number) {
    context.report(argument.range, function + " gives NULL for the digits of a number.",
                   "Hive's date functions read only yyyy-MM-dd. Make that with `from_unixtime`.");
    return;
  }
  if (!is_day_shape(format)) {
    context.report(argument.range, function + " gives NULL for a month without a day.",
                   "Hive's date functions read only yyyy-MM-dd. Give them the first of the month.");
    return;
  }
  const bool gives_day =
      compared && is_one_of(call.text, {"date_add", "date_sub", "add_months", "last_day", "next_day"});
  const auto fix = convert(context, argument, format);
  context
      .report(argument.range, function + " gives NULL for a date written as " + format + ".",
              gives_day ? "Hive's date functions read and write only yyyy-MM-dd. To compare the result with " + format +
                              ", convert it back with `date_format`."
                        : "Hive's date functions read only yyyy-MM-dd.")
      .offer(gives_day ? lint::guessing(fix) : fix);
}

void check_parsing(lint::Context& context, const Expr& call) {
  const Expr& text = call.children.front();
  const Expr* pattern = call.children.size() > 1 ? &call.children[1] : nullptr;
  const std::string shape(shape_of(text));
  const std::string_view read = pattern != nullptr ? pattern->text : kHiveTime;
  if (!is_day_shape(shape) || read == shape || (read != kHiveTime && !is_day_shape(read))) return;
  lint::Rewrite rewrite(context);
  pattern != nullptr ? rewrite.replace(inside_of(*pattern), shape)
                     : rewrite.insert(text.range.end, ", '" + shape + "'");
  context
      .report(text.range,
              fmt::format("`{}` reads this as {}, but it is written as {}, so the result is NULL or another day.",
                          call.text, read, shape),
              "Give the pattern in which the date is written.")
      .offer(rewrite.propose("Read it as " + shape));
}

void check_arithmetic(lint::Context& context, const Expr& sum) {
  const bool adds = sum.op == syntax::Operator::Plus;
  if ((!adds && sum.op != syntax::Operator::Minus) || sum.children[1].kind != ExprKind::Number ||
      shape_of(sum.children[0]) != kHiveDate) {
    return;
  }
  context.report(sum.range, "A date in a string is no number, so this gives NULL.",
                 adds ? "Add days with `date_add`." : "Take days off with `date_sub`.");
}

/// `other` is what the string is compared with.
void check_compared_string(lint::Context& context, Bindings& bindings, const Expr& string, const Expr& other) {
  if (string.kind != ExprKind::String) return;
  const std::string text = source::lower(string.text);
  const bool is_code =
      text == "current_date" ||
      (text.ends_with(')') &&
       is_one_of(text.substr(0, text.find('(')), {"date_add", "date_sub", "add_months", "current_date", "to_date"}));
  if (is_code && other.kind == ExprKind::Column && !context.statement().source.editable(string.range)) {
    context.report(string.range,
                   fmt::format("Hive does not work out a variable, so this is the text `{}` and no date.", string.text),
                   "Take the quotes off.");
  } else if (shape_of(string) == kHiveDate && bindings.type_of(other).is_integer()) {
    context
        .report(string.range,
                fmt::format("`{}` is a number, and this date is none, so the comparison is NULL.",
                            context.excerpt(other.range)),
                "Write the date as that number is, such as 20240102.")
        .at_most(Severity::Warning);
  }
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
  std::unordered_set<const Expr*> compared;
  const auto check_operand = [&](const Expr& operand, const Expr& other) {
    check_unquoted(context, bindings, operand, &other);
    check_compared_string(context, bindings, operand, other);
    if (date_arguments(operand) > 0 && bindings.type_of(other).kind != catalog::TypeKind::Date)
      compared.insert(&operand);
  };
  for (const Expr* expr : context.nodes().exprs) {
    const auto& operands = expr->children;
    if (expr->kind == ExprKind::Comparison) check_operand(operands[0], operands[1]);
    if (expr->kind == ExprKind::Comparison || expr->kind == ExprKind::Between || expr->kind == ExprKind::In) {
      for (std::size_t i = 1; i < operands.size(); ++i) check_operand(operands[i], operands[0]);
    }
    for (std::size_t i = date_arguments(*expr); i-- > 0;) {
      check_unquoted(context, bindings, operands[i], nullptr);
      check_format(context, bindings, *expr, operands[i], compared.contains(expr));
    }
    if (expr->kind == ExprKind::Binary) check_arithmetic(context, *expr);
    if (expr->kind == ExprKind::Call && !operands.empty() &&
        is_one_of(expr->text, {"unix_timestamp", "to_unix_timestamp"}))
      check_parsing(context, *expr);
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
