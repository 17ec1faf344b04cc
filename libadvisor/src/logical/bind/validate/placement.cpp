#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "logical/bind/functions.h"
#include "logical/bind/scope.h"
#include "logical/bind/validate/query_block.h"
#include "logical/bind/validate/terms.h"
#include "logical/bind/validate/traits.h"
#include "syntax/walk.h"

namespace advisor::logical::binding {
namespace {

/// Walks one expression of a clause, and remembers the calls that it is inside.
class Placement {
 public:
  Placement(Clause clause, const Context& context) : clause_(clause), context_(context) {}

  void visit(const syntax::Expr& expr) const {
    Placement inner = *this;
    switch (role_of(expr, context_)) {
      case CallRole::Aggregate:
        if (!allows_aggregate(expr)) return;
        inner.aggregate_ = &expr;
        break;
      case CallRole::Window:
        if (!allows_window(expr)) return;
        inner.window_ = &expr;
        break;
      case CallRole::NeedsOver:
        // Inside a window function, `lag` and `lead` move within that one's window.
        if (window_ != nullptr && (expr.text == "lag" || expr.text == "lead")) break;
        return refuse(expr, fmt::format("The window function {} has no OVER clause.", label(expr)),
                      "Add `OVER (PARTITION BY ... ORDER BY ...)`.", 10247);
      case CallRole::Table:
        return refuse(expr, fmt::format("The table function {} stands where one value is needed.", label(expr)),
                      "Call it in a LATERAL VIEW, and use its column here.", 10081);
      case CallRole::Scalar:
        if (!expr.distinct) break;
        return refuse(expr, fmt::format("{} is no aggregate, so it takes no DISTINCT.", label(expr)),
                      "Write DISTINCT right after SELECT, or in an aggregate.", 10285);
      default:
        break;
    }
    if (expr.subquery() != nullptr && aggregate_ != nullptr && clause_ == Clause::Select) {
      context_.refuse({Refusal::Kind::Unsupported, expr.range,
                       fmt::format("A subquery stands inside the aggregate {}.", label(*aggregate_)),
                       "Join the subquery in FROM, and aggregate its column.", 10249});
    }
    syntax::for_each_operand(expr, [&](const syntax::Expr& operand) { inner.visit(operand); });
  }

 private:
  void refuse(const syntax::Expr& call, std::string message, std::string help, int code) const {
    // Join conditions are checked less, and so are a subquery's correlated terms, which become one.
    const auto is_outer = [&](const syntax::Expr& part) {
      return part.window() != nullptr || (!part.qualifier.empty() && !context_.scope->has_table(part.qualifier));
    };
    const bool correlated = context_.outer != nullptr && clause_ == Clause::Where && syntax::contains(call, is_outer);
    const bool certain = !correlated && !(clause_ == Clause::On && (call.text == "lag" || call.text == "lead"));
    context_.refuse({.kind = Refusal::Kind::Placement,
                     .range = call.range,
                     .message = std::move(message),
                     .help = std::move(help),
                     .code = code,
                     .certain = certain});
  }

  std::string_view clause_name() const {
    constexpr auto kNames = std::to_array<std::string_view>({"the select list", "ON", "WHERE", "GROUP BY", "HAVING",
                                                             "QUALIFY", "ORDER BY", "a lateral view", "VALUES", "SET"});
    return kNames.at(static_cast<std::size_t>(clause_));
  }

  bool follows_grouping() const {
    return clause_ == Clause::Select || clause_ == Clause::Qualify || clause_ == Clause::OrderBy;
  }

  bool allows_star(const syntax::Expr& call) const {
    if (!call.star || call.text == "count") return true;
    context_.refuse({Refusal::Kind::Call, call.range, fmt::format("{} takes no `*`.", label(call)), "Name a column."});
    return false;
  }

  bool allows_aggregate(const syntax::Expr& call) const {
    if (aggregate_ != nullptr) {
      refuse(call, fmt::format("The aggregate {} stands inside the aggregate {}.", label(call), label(*aggregate_)),
             "Compute the inner one in a subquery, and the outer one over that.", 10128);
      return false;
    }
    const auto is_star = [](const syntax::Expr& argument) { return argument.kind == syntax::ExprKind::Star; };
    if (call.text == "count" && (std::ranges::any_of(call.children, is_star) || (call.star && call.distinct))) {
      refuse(call, "`count` takes a `*` only without DISTINCT and without a table's name.",
             "Write `count(*)`, or name the columns.", 0);
      return false;
    }
    if (!allows_star(call)) return false;
    // In the WHERE of a subquery under HAVING, an aggregate belongs to the enclosing block.
    const bool borrowed = context_.outer != nullptr && context_.outer->grouping != nullptr;
    if (follows_grouping() || clause_ == Clause::Having || clause_ == Clause::Values || borrowed) return true;
    refuse(call, fmt::format("The aggregate {} stands in {}.", label(call), clause_name()),
           clause_ == Clause::Where ? "Filter on an aggregate in HAVING, or compare with a subquery that computes it."
           : clause_ == Clause::GroupBy ? "Group only by the values that are not aggregated."
                                        : "Compute it in a subquery.",
           10128);
    return false;
  }

  bool allows_window(const syntax::Expr& call) const {
    const Release version = context_.settings().version();
    const bool scalar =
        builtin_kind(call.text, context_) == FunctionKind::Scalar && call.text != "lag" && call.text != "lead";
    if (scalar) {
      refuse(call, fmt::format("{} is neither an aggregate nor a window function, so it takes no OVER.", label(call)),
             "Put OVER right after the aggregate or window function that it belongs to.", 0);
      return false;
    }
    const bool summarizes = call.text == "sum" || call.text == "avg" || call.text == "min" || call.text == "max";
    if (summarizes && !allows_star(call)) return false;
    const bool in_arguments = window_ != nullptr && !window_->window()->range.contains(call.range);
    const bool nests =
        (in_arguments ? traits::kFindsAggregatesInWindowCalls : traits::kFindsAggregatesInWindowKeys).has(version) &&
        !traits::kRefusesNestedWindows.has(version);
    const syntax::Expr* outer = aggregate_ != nullptr || nests ? aggregate_ : window_;
    if (outer == nullptr && follows_grouping()) return true;
    refuse(call,
           fmt::format("The window function {} stands {}.", label(call),
                       outer != nullptr ? "inside " + label(*outer) : fmt::format("in {}", clause_name())),
           "Select it in a subquery, and use its alias in the enclosing query.", 0);
    return false;
  }

  Clause clause_;
  const Context& context_;
  const syntax::Expr* aggregate_ = nullptr;
  const syntax::Expr* window_ = nullptr;
};

}  // namespace

void validate_placement(const syntax::Expr& expr, Clause clause, const Context& context) {
  Placement(clause, context).visit(expr);
}

}  // namespace advisor::logical::binding
