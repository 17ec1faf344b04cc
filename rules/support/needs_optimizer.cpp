#include "rules/support/needs_optimizer.h"

#include <algorithm>
#include <string_view>
#include <unordered_set>

#include "analysis/commands.h"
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

/// Looks at one statement or view, and at the views that it reads.
class Search {
 public:
  explicit Search(const lint::Context& context) : context_(context) {}

  bool finds_in(const syntax::Statement& statement, const std::string& database) {
    const auto* insert = std::get_if<syntax::Insert>(&statement.node);
    bool found = insert != nullptr && joins_with_using(insert->from);
    std::ptrdiff_t hard_subqueries = 0;
    const auto query = [&](const syntax::Query& each) {
      for (const syntax::QueryTerm& term : each.terms) found = found || term.op > syntax::SetOperator::UnionDistinct;
    };
    const auto select = [&](const syntax::Select& each) {
      found = found || block_needs_optimizer(each) || joins_with_using(each.from);
      hard_subqueries -= (has_simple_subquery(each.where) ? 1 : 0) + (has_simple_subquery(each.having) ? 1 : 0);
    };
    const auto table = [&](const syntax::TableRef& each) {
      found = found || (each.kind == syntax::TableRef::Kind::Table && finds_in(each.table, database));
    };
    const auto expr = [&](const syntax::Expr& each) { hard_subqueries += each.subquery() != nullptr ? 1 : 0; };
    syntax::walk(statement, {query, select, table, expr});
    return found || hard_subqueries > 0;
  }

 private:
  bool finds_in(const syntax::TableName& name, const std::string& database) {
    const auto view = context_.catalog().find(name.database.empty() ? database : name.database, name.name);
    if (!view || view->kind != catalog::TableKind::View || !seen_.insert(view->qualified_name()).second) return false;
    const syntax::ParseResult parsed = syntax::parse(view->view_text, analysis::parse_options(context_.settings()));
    return !parsed.statement || finds_in(*parsed.statement, view->default_database);
  }

  const lint::Context& context_;
  std::unordered_set<std::string> seen_;
};

}  // namespace

bool needs_optimizer(const lint::Context& context) { return Search(context).finds_in(*context.statement().ast, {}); }

}  // namespace advisor::rules
