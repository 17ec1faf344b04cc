#include <fmt/core.h>

#include <algorithm>

#include "lint/context.h"
#include "rules/support/bindings.h"
#include "source/ascii.h"

namespace advisor::rules {
namespace {

/// Two spellings of one column. Without its table's DDL, only equal spellings are certain to be.
bool is_one_column(const syntax::Expr& left, const syntax::Expr& right, Bindings& bindings) {
  if (left.kind != syntax::ExprKind::Column || right.kind != syntax::ExprKind::Column || left.text != right.text) {
    return false;
  }
  if (!left.qualifier.empty() && !right.qualifier.empty() && left.qualifier != right.qualifier) return false;
  const logical::Expr* a = bindings.of(left);
  const logical::Expr* b = bindings.of(right);
  if (a == nullptr || b == nullptr || a->kind != logical::ExprKind::Column || !same(*a, *b)) return false;
  // `x <> x` is the usual test for NaN.
  if (a->type.kind == catalog::TypeKind::Float || a->type.kind == catalog::TypeKind::Double) return false;
  return left.qualifier == right.qualifier || bindings.declared(*a) != nullptr;
}

/// Also inside the same function that only tidies it up, as in `nvl(a.x, '') <> nvl(a.x, '')`.
bool is_one_value(const syntax::Expr& left, const syntax::Expr& right, Bindings& bindings) {
  if (left.kind != syntax::ExprKind::Call) return is_one_column(left, right, bindings);
  const auto same_constant = [](const syntax::Expr& a, const syntax::Expr& b) {
    return a.kind == b.kind && a.text == b.text &&
           (a.kind == syntax::ExprKind::String || a.kind == syntax::ExprKind::Number);
  };
  return right.kind == left.kind && right.text == left.text && !left.children.empty() && !right.children.empty() &&
         source::is_one_of(left.text, {"nvl", "coalesce", "trim", "upper", "lower"}) &&
         std::equal(left.children.begin() + 1, left.children.end(), right.children.begin() + 1, right.children.end(),
                    same_constant) &&
         is_one_value(left.children[0], right.children[0], bindings);
}

void check_self_comparison(lint::Context& context) {
  if (context.bound() == nullptr || !context.statement().refusals.empty()) return;
  Bindings bindings(context);
  for (const syntax::Expr* expr : context.nodes().exprs) {
    if (expr->kind != syntax::ExprKind::Comparison || !is_one_value(expr->children[0], expr->children[1], bindings) ||
        !context.statement().source.editable(expr->range)) {
      continue;
    }
    using enum syntax::Operator;
    const bool holds =
        expr->op == Equal || expr->op == NullSafeEqual || expr->op == LessEqual || expr->op == GreaterEqual;
    const bool bare = expr->children[0].kind == syntax::ExprKind::Column &&
                      (expr->children[0].qualifier.empty() || expr->children[1].qualifier.empty());
    context.report(expr->range,
                   fmt::format("`{}` compares a column with itself, so it holds for {}.", context.excerpt(expr->range),
                               holds != expr->negated ? "every row that has a value" : "no row"),
                   bare
                       ? "A name without a table means the nearest table that has it. Name the other table on one side."
                       : "Name the other table on one side.");
  }
}

}  // namespace

extern const lint::Rule kSelfComparison{
    .name = "self-comparison",
    .summary = "A column is compared with itself, so a join or a filter does nothing.",
    .severity = Severity::Warning,
    .effect = Effect::WrongResult,
    .check = check_self_comparison,
};

}  // namespace advisor::rules
