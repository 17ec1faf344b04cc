#include "logical/expr.h"

#include <algorithm>
#include <array>
#include <functional>
#include <span>
#include <utility>

#include "source/ascii.h"

namespace advisor::logical {
namespace {

using catalog::TypeKind;

void collect_columns(const Expr& expr, std::vector<ColumnId>& found) {
  if (expr.kind == ExprKind::Column) found.push_back(expr.column);
  for (const ExprPtr& arg : expr.args) collect_columns(*arg, found);
}

void append_conjuncts(const ExprPtr& predicate, std::vector<ExprPtr>& terms) {
  if (!is_call(*predicate, "and")) return terms.push_back(predicate);
  for (const ExprPtr& arg : predicate->args) append_conjuncts(arg, terms);
}

bool is_infix(const Expr& expr) {
  static constexpr auto kInfix =
      std::to_array<std::string_view>({"and",   "or", "=", "<>", "<=>", "<", "<=",  ">", ">=", "like",
                                       "rlike", "+",  "-", "*",  "/",   "%", "div", "&", "|",  "^"});
  return expr.kind == ExprKind::Call && expr.args.size() > 1 && std::ranges::find(kInfix, expr.name) != kInfix.end();
}

class Printer {
 public:
  explicit Printer(const Columns& columns) : columns_(columns) {}

  std::string print(const Expr& expr) const {
    switch (expr.kind) {
      case ExprKind::Column:
        return columns_[expr.column].name;
      case ExprKind::Literal:
        return expr.type.is_numeric() || expr.type.kind == TypeKind::Boolean ? expr.name : "'" + expr.name + "'";
      case ExprKind::Null:
        return "NULL";
      case ExprKind::Placeholder:
        return expr.type.is_text() ? "'" + expr.name + "'" : expr.name;
      case ExprKind::Subquery:
        if (expr.name == "in") return operands(expr.args, ", ") + " IN (SELECT ...)";
        return expr.name == "exists" ? "EXISTS (SELECT ...)" : "(SELECT ...)";
      case ExprKind::Call:
        break;
    }
    return print_call(expr);
  }

 private:
  std::string operand(const ExprPtr& expr) const { return is_infix(*expr) ? "(" + print(*expr) + ")" : print(*expr); }

  std::string operands(std::span<const ExprPtr> args, const std::string& separator) const {
    std::string text;
    for (const ExprPtr& arg : args) {
      if (&arg != args.data()) text += separator;
      text += separator == ", " ? print(*arg) : operand(arg);
    }
    return text;
  }

  std::string print_case(std::span<const ExprPtr> args) const {
    std::string text = "CASE";
    for (; args.size() > 1; args = args.subspan(2)) text += " WHEN " + print(*args[0]) + " THEN " + print(*args[1]);
    return text + (args.empty() ? "" : " ELSE " + print(*args[0])) + " END";
  }

  std::string print_call(const Expr& expr) const {
    const std::string& name = expr.name;
    const std::span<const ExprPtr> args = expr.args;
    if (is_infix(expr)) return operands(args, " " + source::upper(name) + " ");
    if (args.size() == 1) {
      if (name == "not") return "NOT " + operand(args[0]);
      if (name == "negative") return "-" + operand(args[0]);
      if (name == "isnull") return operand(args[0]) + " IS NULL";
      if (name == "isnotnull") return operand(args[0]) + " IS NOT NULL";
      if (name == "cast") return "CAST(" + print(*args[0]) + " AS " + catalog::to_string(expr.type) + ")";
    } else if (!args.empty()) {
      if (name == "in") return operand(args[0]) + " IN (" + operands(args.subspan(1), ", ") + ")";
      if (name == "between") return operand(args[0]) + " BETWEEN " + operands(args.subspan(1), " AND ");
      if (name == "index") return operand(args[0]) + "[" + print(*args[1]) + "]";
      if (name == "field") return operand(args[0]) + "." + args[1]->name;
      if (name == "case") return print_case(args);
    }
    return name + "(" + operands(args, ", ") + ")";
  }

  const Columns& columns_;
};

}  // namespace

ColumnId add_column(Columns& columns, std::string name, catalog::Type type) {
  columns.push_back({std::move(name), std::move(type)});
  return static_cast<ColumnId>(columns.size() - 1);
}

ExprPtr column_ref(ColumnId column, const Columns& columns) {
  return std::make_shared<Expr>(Expr{.kind = ExprKind::Column, .column = column, .type = columns[column].type});
}

ExprPtr literal(std::string value, TypeKind type) {
  return std::make_shared<Expr>(Expr{.kind = ExprKind::Literal, .type = {type}, .name = std::move(value)});
}

ExprPtr boolean(bool value) { return literal(value ? "true" : "false", TypeKind::Boolean); }

ExprPtr null_of(catalog::Type type) { return std::make_shared<Expr>(Expr{.type = std::move(type)}); }

ExprPtr call(std::string name, std::vector<ExprPtr> args, catalog::Type type) {
  const bool deterministic = std::ranges::all_of(args, [](const ExprPtr& arg) { return arg->deterministic; });
  return std::make_shared<Expr>(Expr{.kind = ExprKind::Call,
                                     .deterministic = deterministic,
                                     .type = std::move(type),
                                     .name = std::move(name),
                                     .args = std::move(args)});
}

ExprPtr test(std::string name, std::vector<ExprPtr> args) {
  return call(std::move(name), std::move(args), {TypeKind::Boolean});
}

std::vector<ExprPtr> conjuncts(const ExprPtr& predicate) {
  std::vector<ExprPtr> terms;
  if (predicate) append_conjuncts(predicate, terms);
  return terms;
}

ExprPtr conjunction(std::vector<ExprPtr> terms) {
  if (terms.size() == 1) return std::move(terms.front());
  std::vector<ExprPtr> flat;
  for (const ExprPtr& term : terms) {
    if (term) append_conjuncts(term, flat);
  }
  if (flat.size() > 1) return test("and", std::move(flat));
  return flat.empty() ? nullptr : flat.front();
}

bool is_call(const Expr& expr, std::string_view name) { return expr.kind == ExprKind::Call && expr.name == name; }

bool is_constant(const Expr& expr) {
  if (!expr.deterministic || expr.kind == ExprKind::Column || expr.kind == ExprKind::Subquery) return false;
  return std::ranges::all_of(expr.args, [](const ExprPtr& arg) { return is_constant(*arg); });
}

bool same(const Expr& a, const Expr& b) {
  if (&a == &b) return true;
  if (a.kind != b.kind) return false;
  if (a.kind == ExprKind::Column) return a.column == b.column;
  if (a.name != b.name || a.subquery != b.subquery) return false;
  if (a.kind == ExprKind::Literal && a.type.kind != b.type.kind) return false;
  if (is_call(a, "cast") && !(a.type == b.type)) return false;
  return std::ranges::equal(a.args, b.args, [](const ExprPtr& x, const ExprPtr& y) { return same(*x, *y); });
}

std::size_t hash(const Expr& expr) {
  constexpr std::size_t kMultiplier = 1'000'003;
  if (expr.kind == ExprKind::Column) return expr.column;
  std::size_t value = std::hash<std::string>{}(expr.name);
  for (const ExprPtr& arg : expr.args) value = value * kMultiplier + hash(*arg);
  return value;
}

std::vector<ColumnId> columns_of(const Expr& expr) {
  std::vector<ColumnId> found;
  collect_columns(expr, found);
  std::ranges::sort(found);
  found.erase(std::unique(found.begin(), found.end()), found.end());
  return found;
}

std::string to_string(const Expr& expr, const Columns& columns) { return Printer(columns).print(expr); }

}  // namespace advisor::logical
