#include "logical/bind/validate/terms.h"

#include <algorithm>
#include <array>
#include <functional>
#include <unordered_set>
#include <utility>

#include "logical/bind/functions.h"
#include "logical/bind/validate/traits.h"
#include "syntax/lexer.h"
#include "syntax/walk.h"

namespace advisor::logical::binding {

bool is_cast(const syntax::Expr& expr) {
  static constexpr auto kTypes =
      std::to_array<std::string_view>({"bigint", "binary", "boolean", "date", "decimal", "double", "float", "int",
                                       "smallint", "string", "timestamp", "tinyint"});
  return expr.kind == syntax::ExprKind::Cast || (expr.kind == syntax::ExprKind::Call && expr.children.size() == 1 &&
                                                 std::ranges::binary_search(kTypes, std::string_view(expr.text)));
}

std::optional<FunctionKind> builtin_kind(std::string_view name, const Context& context) {
  const auto kind = function_kind(name, context.settings().version());
  return kind && context.binder->catalog.declares_function(name) ? std::nullopt : kind;
}

bool has_window(const syntax::Expr& call, const Context& context) {
  return call.window() != nullptr &&
         !(call.distinct && traits::kDropsWindowOfDistinct.has(context.settings().version()));
}

CallRole role_of(const syntax::Expr& expr, const Context& context) {
  static constexpr auto kRanks =
      std::to_array<std::string_view>({"cume_dist", "dense_rank", "percent_rank", "rank", "row_number"});
  static constexpr auto kNavigations =
      std::to_array<std::string_view>({"first_value", "lag", "last_value", "lead", "ntile"});
  if (expr.kind != syntax::ExprKind::Call) return CallRole::None;
  if (has_window(expr, context)) return CallRole::Window;
  const Release version = context.settings().version();
  const auto kind = builtin_kind(expr.text, context);
  if (!kind) return CallRole::Users;
  if (expr.detail && !expr.detail->within_group.empty()) return CallRole::Aggregate;
  const bool ranks = std::ranges::count(kRanks, expr.text) != 0;
  if (ranks || std::ranges::count(kNavigations, expr.text) != 0) {
    // Scripts from before Hive had windows call a `rank(key)` of their own.
    const bool own = !traits::kHasWindows.has(version) || (ranks && !expr.children.empty()) ||
                     (ranks && expr.text != "row_number" && traits::kRanksAreAggregates.has(version));
    return own ? CallRole::Users : CallRole::NeedsOver;
  }
  if (kind == FunctionKind::Scalar) return CallRole::Scalar;
  return kind == FunctionKind::Aggregate ? CallRole::Aggregate : CallRole::Table;
}

const syntax::Expr* find_call(const syntax::Expr& expr, CallRole role, const Context& context) {
  const syntax::Expr* found = nullptr;
  syntax::contains(expr, [&](const syntax::Expr& part) {
    if (role_of(part, context) == role) found = &part;
    return found != nullptr;
  });
  return found;
}

bool selects(CallRole role, const syntax::Select& select, const Context& context) {
  return std::ranges::any_of(select.items,
                             [&](const auto& item) { return find_call(item.expr, role, context) != nullptr; });
}

bool holds_subquery(const syntax::Expr& expr) {
  return syntax::contains(expr, [](const syntax::Expr& part) { return part.subquery() != nullptr; });
}

bool sorts_by_aggregate(const syntax::Select& select, const Context& context) {
  return select.ordering.order_by && std::ranges::any_of(select.ordering.order_by->keys, [&](const auto& key) {
           return find_call(key.expr, CallRole::Aggregate, context) != nullptr;
         });
}

bool has_variable(const syntax::Expr& expr) {
  return syntax::contains(expr, [](const syntax::Expr& part) {
    return part.kind != syntax::ExprKind::String &&
           (syntax::has_placeholder(part.text) || syntax::has_placeholder(part.qualifier));
  });
}

bool is_computed_plainly(const syntax::Expr& aggregate, const syntax::Select& select) {
  const std::function<bool(const syntax::Expr&)> holds = [&](const syntax::Expr& expr) {
    if (expr.window() != nullptr || expr.subquery() != nullptr) return false;
    return expr.kind == syntax::ExprKind::Placeholder || syntax::same_expression(expr, aggregate) ||
           std::ranges::any_of(expr.children, holds);
  };
  return std::ranges::any_of(select.items, holds, &syntax::SelectItem::expr) ||
         (select.having && holds(select.having->expr));
}

std::vector<const syntax::Expr*> and_terms(const syntax::Expr& condition) {
  if (condition.kind != syntax::ExprKind::And) return {&condition};
  std::vector<const syntax::Expr*> terms;
  for (const syntax::Expr& child : condition.children) std::ranges::copy(and_terms(child), std::back_inserter(terms));
  return terms;
}

const syntax::Select* first_select(const syntax::Query& query) {
  const auto& body = query.terms.front().body;
  const auto* nested = std::get_if<std::shared_ptr<const syntax::Query>>(&body);
  return nested != nullptr ? first_select(**nested) : std::get_if<syntax::Select>(&body);
}

const syntax::Name* first_repeat(std::span<const syntax::Name> names) {
  std::unordered_set<std::string_view> seen;
  const auto found = std::ranges::find_if(names, [&](const syntax::Name& name) {
    return !syntax::has_placeholder(name.text) && !seen.insert(name.text).second;
  });
  return found != names.end() ? &*found : nullptr;
}

std::string label(std::string_view name) { return "`" + std::string(name) + "`"; }

std::string label(const syntax::Expr& expr) {
  if (expr.kind == syntax::ExprKind::Call) return label(expr.text + "()");
  return label(expr.qualifier.empty() ? expr.text : expr.qualifier + "." + expr.text);
}

Cure::Edit after(source::Range range, std::vector<Cure::Text> text) {
  return {{range.end, range.end}, std::move(text)};
}

}  // namespace advisor::logical::binding
