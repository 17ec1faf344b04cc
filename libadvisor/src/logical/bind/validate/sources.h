#pragma once

#include <optional>
#include <string>

#include "logical/bind/context.h"
#include "logical/bind/rows.h"
#include "logical/bind/scope.h"

// The checks of what a query reads: tables, joins, subqueries and the branches of set operations.
namespace advisor::logical::binding {

/// `table` is null if it is unknown.
void validate_table(const syntax::TableRef& written, const catalog::Table* table, const Context& context);
void validate_table_name(const syntax::TableName& name, const Context& context);

/// Of the only join in its FROM: several may become one, whose big table is then another.
void validate_hinted_sides(const Join& join, const syntax::Join& written, const Context& context);
/// Before the two scopes become one.
void validate_join(const syntax::From& from, const syntax::Join& join, const Scope& left, const Scope& right,
                   const Context& context);

void validate_lateral_view(const syntax::LateralView& view, const Expr& call, const Context& context);

/// The columns of a subquery in FROM, or of a CTE, need distinct names. Repeats are renamed, as the optimizer does.
void validate_derived_table(const syntax::Query& query, Rows& rows, const Context& context);

/// Whether a statement's result is a `SELECT *`, which needs no names. Hive puts one over a set operation whose first
/// branch does not name each column, and each once (ParseUtils.processSetColsNode).
bool needs_no_names(const syntax::Query& query, Release version);

/// One more branch of a set operation, against its first.
void validate_branch(const syntax::Query& query, const syntax::QueryTerm& term, const Rows& first, const Rows& rows,
                     const Context& context);

void validate_values(const syntax::Values& values, const Context& context);
/// For a CTE that holds a WITH of its own.
void validate_use_of_nesting_cte(const syntax::Cte& cte, const syntax::TableRef& use, const Context& context);
void validate_cte(const syntax::Cte& cte, Rows& rows, const Context& context);
/// The name is that of a CTE that is being expanded.
void refuse_recursion(const syntax::TableName& name, const Context& context);
void validate_with(const syntax::With& with, const Context& context);

/// The subquery of IN or of a comparison gives as many columns as it is compared with.
void validate_subquery_width(const syntax::Expr& expr, const Rows& rows, const Context& context);

/// A refusal for the first name that two of the query's columns have, if there is one.
struct RepeatedColumn {
  Refusal refusal;
  bool told_apart = false;     ///< The last has the alias of a table.
  bool one_qualifier = false;  ///< All have the same one, or none has any.
};
std::optional<RepeatedColumn> repeated_column(const syntax::Select* select, const Rows& rows);

/// Whether the query has exactly its `fields`, as far as can be seen.
bool has_known_width(const syntax::Select* select, const Rows& rows, const Context& context);

}  // namespace advisor::logical::binding
