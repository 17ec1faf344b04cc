#include "logical/bind/validate/group_keys.h"

#include <algorithm>
#include <optional>
#include <utility>

#include "logical/bind/scope.h"
#include "logical/bind/validate/terms.h"
#include "logical/bind/validate/traits.h"
#include "source/ascii.h"
#include "syntax/walk.h"

namespace advisor::logical::binding {
namespace {

syntax::Expr in_lower_case(syntax::Expr expr) {
  expr.text = source::lower(expr.text);
  for (syntax::Expr& child : expr.children) child = in_lower_case(std::move(child));
  return expr;
}

/// Hive compares the text of quotes and operators too.
bool same_signs(const syntax::Expr& a, const syntax::Expr& b) {
  return a.double_quoted == b.double_quoted && a.synonym == b.synonym &&
         std::ranges::equal(a.children, b.children, same_signs);
}

bool concatenates(const syntax::Expr& expr) {
  return expr.op == syntax::Operator::Concat || (expr.kind == syntax::ExprKind::Call && expr.text == "concat");
}

bool same_spelling(const syntax::Expr& a, const syntax::Expr& b, Release version) {
  if (concatenates(a) && concatenates(b)) {
    return std::ranges::equal(a.children, b.children,
                              [&](const auto& x, const auto& y) { return same_spelling(x, y, version); });
  }
  if (a.kind != b.kind && (a.kind == syntax::ExprKind::Not || b.kind == syntax::ExprKind::Not)) {
    const bool first = a.kind == syntax::ExprKind::Not;
    const syntax::Expr& test = first ? b : a;
    const syntax::Expr& negation = first ? a : b;
    return test.negated && !negation.synonym && !negation.children.front().negated &&
           same_spelling(test, negation.children.front(), version);
  }
  if (a.kind != b.kind || !same_signs(a, b)) return false;
  // Hive reads `x NOT IN y` and its kin as a NOT above the test.
  if (a.negated != b.negated && a.kind != syntax::ExprKind::IsNull) {
    syntax::Expr opposite = a;
    opposite.negated = b.negated;
    return same_spelling(opposite, b, version);
  }
  return syntax::same_expression(a, b) ||
         (traits::kFoldsCaseOfKeys.has(version) && syntax::same_expression(in_lower_case(a), in_lower_case(b)));
}

/// How many operands follow the key, if the expression is the key or a longer chain of AND or OR.
std::optional<std::size_t> operands_after(const syntax::Expr& expr, const syntax::Expr& key, Release version) {
  const auto same = [&](const syntax::Expr& a, const syntax::Expr& b) { return same_spelling(a, b, version); };
  const bool chain = key.kind == syntax::ExprKind::And || key.kind == syntax::ExprKind::Or;
  if (!chain || expr.kind != key.kind || expr.children.size() <= key.children.size()) {
    return same(expr, key) ? std::optional<std::size_t>(0) : std::nullopt;
  }
  if (!std::equal(key.children.begin(), key.children.end(), expr.children.begin(), same)) return {};
  return expr.children.size() - key.children.size();
}

}  // namespace

GroupKeys::GroupKeys(const syntax::Select& select, const Context& context) : context_(context) {
  const auto uses = [](const syntax::Join& join) { return !join.using_columns.empty(); };
  merges_columns_ = !select.from || std::ranges::any_of(select.from->joins, uses);
}

void GroupKeys::add(const syntax::Expr& key) {
  if (is_column(key)) {
    columns_.emplace(key.text, &key);
  } else {
    computed_.push_back(&key);
  }
  hidden_ = hidden_ || has_variable(key) || key.kind == syntax::ExprKind::Star;
}

bool GroupKeys::is_key(const syntax::Expr& expr) const {
  if (!is_column(expr)) {
    return std::ranges::any_of(computed_, [&](const syntax::Expr* key) {
      return operands_after(expr, *key, context_.settings().version()) == 0;
    });
  }
  const auto [first, last] = columns_.equal_range(expr.text);
  const auto names = [&](const auto& entry) { return same_column(*entry.second, expr); };
  const bool in_struct = !expr.qualifier.empty() && !context_.scope->has_table(expr.qualifier);
  return std::any_of(first, last, names) || (in_struct && has_name(expr.qualifier));
}

void GroupKeys::find_ungrouped(const syntax::Expr& expr, Exprs& found) const {
  const CallRole role = role_of(expr, context_);
  if (role == CallRole::Aggregate || role == CallRole::Users || role == CallRole::NeedsOver || is_key(expr)) return;
  if (role == CallRole::Scalar && expr.text == "grouping") return;
  if (is_column(expr)) {
    if (is_input(expr)) found.push_back(&expr);
    return;
  }
  std::size_t rest = expr.children.size();
  for (const syntax::Expr* key : computed_)
    rest = std::min(rest, operands_after(expr, *key, context_.settings().version()).value_or(rest));
  std::size_t skipped = expr.children.size() - rest;
  syntax::for_each_operand(expr, [&](const syntax::Expr& operand) {
    if (skipped == 0) return find_ungrouped(operand, found);
    --skipped;
  });
}

bool GroupKeys::same_column(const syntax::Expr& key, const syntax::Expr& column) const {
  if (key.qualifier == column.qualifier || merges_columns_) return true;
  const auto is_bare_or_table = [&](const syntax::Expr& expr) {
    return expr.qualifier.empty() || context_.scope->has_table(expr.qualifier);
  };
  return (key.qualifier.empty() || column.qualifier.empty()) && is_bare_or_table(key) && is_bare_or_table(column);
}

bool GroupKeys::is_input(const syntax::Expr& column) const {
  if (has_variable(column) || !std::ranges::all_of(column.text, source::is_word)) return false;
  if (aliases_.contains(column.qualifier.empty() ? column.text : column.qualifier)) return false;
  if (column.text == "grouping__id") return false;
  Scope& scope = *context_.scope;
  if (scope.has_table(column.qualifier)) {
    return scope.is_open(column.qualifier) || scope.has_column({column.qualifier, column.text});
  }
  const std::string& name = column.qualifier.empty() ? column.text : column.qualifier;
  return scope.has_column({"", name}) || (scope.is_open() && context_.outer == nullptr);
}

}  // namespace advisor::logical::binding
