#include "rules/needs_optimizer.h"

#include <algorithm>

namespace advisor::rules {
namespace {

using syntax::ExprKind;

bool is_subquery_test(const syntax::Expr& expr) {
  if (expr.kind == ExprKind::Not) return is_subquery_test(expr.children.front());
  return expr.kind == ExprKind::InSubquery || expr.kind == ExprKind::Exists;
}

/// Without the optimizer, a clause can have one IN or EXISTS subquery, as a term of its top AND.
bool has_simple_subquery(const std::optional<syntax::Condition>& clause) {
  if (!clause) return false;
  const syntax::Expr& expr = clause->expr;
  return expr.kind == ExprKind::And ? std::ranges::any_of(expr.children, is_subquery_test) : is_subquery_test(expr);
}

}  // namespace

bool needs_optimizer(const lint::Context& context) {
  const lint::Nodes& nodes = context.nodes();
  for (const syntax::Query* query : nodes.queries) {
    for (const syntax::QueryTerm& term : query->terms) {
      if (term.op > syntax::SetOperator::UnionDistinct) return true;
    }
  }
  std::ptrdiff_t simple = 0;
  for (const syntax::Select* select : nodes.selects) {
    if (select->qualify) return true;
    simple += (has_simple_subquery(select->where) ? 1 : 0) + (has_simple_subquery(select->having) ? 1 : 0);
  }
  return std::ranges::count_if(nodes.exprs, [](const syntax::Expr* expr) { return expr->subquery() != nullptr; }) >
         simple;
}

}  // namespace advisor::rules
