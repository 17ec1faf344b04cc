#pragma once

#include <functional>

#include "logical/bound_query.h"

namespace advisor::logical {

/// Visits the expressions of one relation, but not their parts or those of its inputs.
void for_each_expr(const Relation& relation, const std::function<void(const ExprPtr&)>& visit);

/// Lets `change` assign to each of those expressions.
void change_exprs(Relation& relation, const std::function<void(ExprPtr&)>& change);

/// Visits an expression and all of its parts, parents first. Subqueries are not entered.
void for_each_part(const Expr& expr, const std::function<void(const Expr&)>& visit);

/// Visits a relation and all below it, those of subquery expressions included, parents first.
void for_each_relation(const Relation& root, const std::function<void(const Relation&)>& visit);

/// The same for every output. A shared source is visited once.
void for_each_relation(const BoundQuery& query, const std::function<void(const Relation&)>& visit);

/// The columns that a relation's node and inputs give it. Not for scans, VALUES, set operations and TRANSFORM, whose
/// `output` alone defines their columns, and is returned.
std::vector<ColumnId> derive_output(const Relation& relation);

}  // namespace advisor::logical
