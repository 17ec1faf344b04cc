#pragma once

#include <functional>

#include "syntax/ast.h"

namespace advisor::syntax {

/// Callbacks for `walk`; leave out those that are not needed. Parents come before their children.
struct Visitor {
  std::function<void(const Query&)> query = nullptr;
  std::function<void(const Select&)> select = nullptr;
  std::function<void(const TableRef&)> table = nullptr;
  std::function<void(const Expr&)> expr = nullptr;
};

/// Visits everything below a node, and the node itself: CTEs, subqueries, windows, partition values
/// and an explained statement included.
void walk(const Statement& statement, const Visitor& visitor);
void walk(const Query& query, const Visitor& visitor);
void walk(const Select& select, const Visitor& visitor);
void walk(const From& from, const Visitor& visitor);
void walk(const Expr& expr, const Visitor& visitor);

/// Calls `visit` for the children of an expression and the keys of its window or WITHIN GROUP.
void for_each_operand(const Expr& expr, const std::function<void(const Expr&)>& visit);

/// Whether the expression or any operand below it matches. Subqueries are not entered.
bool contains(const Expr& expr, const std::function<bool(const Expr&)>& matches);

/// Whether two expressions are written alike, apart from case, layout and parentheses.
/// A subquery equals only itself.
bool same_expression(const Expr& left, const Expr& right);

}  // namespace advisor::syntax
