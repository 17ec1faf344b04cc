#include "rules/support/needs_optimizer.h"

#include <algorithm>
#include <string_view>
#include <unordered_set>

#include "syntax/walk.h"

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

/// Without the optimizer, ORDER BY and SORT BY see only the select list.
bool sorts_by_unselected(const syntax::Select& select) {
  std::unordered_set<std::string_view> names;
  for (const syntax::SelectItem& item : select.items) {
    if (item.expr.kind == ExprKind::Star || select.transform) return false;
    if (item.aliases.empty()) names.insert(item.expr.text);
    for (const syntax::Name& alias : item.aliases) names.insert(alias.text);
  }
  const auto is_unselected = [&](const syntax::Expr& expr) {
    return expr.star || (expr.kind == ExprKind::Column && !names.contains(expr.text));
  };
  const auto& clause = select.ordering.order_by ? select.ordering.order_by : select.ordering.sort_by;
  return clause && std::ranges::any_of(clause->keys, [&](const syntax::SortKey& key) {
           return syntax::contains(key.expr, is_unselected);
         });
}

bool block_needs_optimizer(const syntax::Select& select) {
  return select.qualify || (select.distinct && select.group_by) || sorts_by_unselected(select);
}

bool joins_with_using(const std::optional<syntax::From>& from) {
  return from && std::ranges::any_of(from->joins, [](const syntax::Join& join) { return !join.using_columns.empty(); });
}

}  // namespace

bool needs_optimizer(const lint::Context& context) {
  const lint::Nodes& nodes = context.nodes();
  for (const syntax::Query* query : nodes.queries) {
    for (const syntax::QueryTerm& term : query->terms) {
      if (term.op > syntax::SetOperator::UnionDistinct) return true;
    }
  }
  if (const auto* insert = context.as<syntax::Insert>(); insert != nullptr && joins_with_using(insert->from))
    return true;
  std::ptrdiff_t simple = 0;
  for (const syntax::Select* select : nodes.selects) {
    if (block_needs_optimizer(*select) || joins_with_using(select->from)) return true;
    simple += (has_simple_subquery(select->where) ? 1 : 0) + (has_simple_subquery(select->having) ? 1 : 0);
  }
  return std::ranges::count_if(nodes.exprs, [](const syntax::Expr* expr) { return expr->subquery() != nullptr; }) >
         simple;
}

}  // namespace advisor::rules
