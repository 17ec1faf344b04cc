#include "rules/support/conditions.h"

#include <algorithm>
#include <unordered_set>

namespace advisor::rules {
namespace {

bool is_bare_or(const syntax::Expr& expr) { return expr.kind == syntax::ExprKind::Or && !expr.parenthesized; }

}  // namespace

bool is_atom(const syntax::Expr& expr) { return expr.parenthesized || expr.kind <= syntax::ExprKind::Case; }

std::span<const syntax::Expr> terms_of(const syntax::Expr& condition) {
  return condition.kind == syntax::ExprKind::And ? std::span(condition.children) : std::span(&condition, 1);
}

std::string take_terms(lint::Rewrite& rewrite, const syntax::Expr& condition, source::Range clause,
                       const std::vector<const syntax::Expr*>& terms) {
  const std::unordered_set<const syntax::Expr*> taken(terms.begin(), terms.end());
  const auto all = terms_of(condition);
  const auto first_kept = std::ranges::find_if(all, [&](const syntax::Expr& term) { return !taken.contains(&term); });
  if (first_kept == all.end()) {
    rewrite.cut(clause);
  } else if (first_kept != all.begin()) {
    rewrite.erase({all.front().range.begin, first_kept->range.begin});
  }
  std::string text;
  for (auto term = all.begin(); term != all.end(); ++term) {
    if (!taken.contains(&*term)) continue;
    if (term > first_kept) rewrite.erase({std::prev(term)->range.end, term->range.end});
    if (!text.empty()) text += rewrite.keyword(" AND ");
    text += is_bare_or(*term) ? "(" + rewrite.copy(term->range) + ")" : rewrite.copy(term->range);
  }
  return text;
}

void add_terms(lint::Rewrite& rewrite, const syntax::Expr& condition, const std::string& terms) {
  if (is_bare_or(condition)) rewrite.wrap(condition.range, "(", ")");
  rewrite.insert(condition.range.end, rewrite.keyword(" AND ") + terms);
}

void add_to_where(lint::Rewrite& rewrite, const syntax::Select& select, const std::string& terms) {
  if (select.where) return add_terms(rewrite, select.where->expr, terms);
  rewrite.add_clause(std::max(select.from->range.end, select.items_range.end), rewrite.keyword("WHERE ") + terms);
}

}  // namespace advisor::rules
