#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "catalog/type.h"
#include "source/range.h"

namespace advisor::logical {

/// Indexes the statement's `Columns`. A value keeps its id from the node that makes it through every node that only
/// passes it on, so that no later step resolves a name.
using ColumnId = std::uint32_t;

struct Relation;
using RelationPtr = std::shared_ptr<const Relation>;

struct Expr;
using ExprPtr = std::shared_ptr<const Expr>;

enum class ExprKind : std::uint8_t {
  Column,
  Literal,  ///< `name` is the value, without quotes or escapes.
  Null,
  Placeholder,  ///< A constant of unknown value: a variable, or a string that holds one. `name` is its spelling.
  Call,
  Subquery,  ///< `name` is "in", "exists" or "scalar"; `args` is the left side of IN.
};

/// A bound expression; immutable, so subtrees are shared.
///
/// Operators are calls too, under these names: "and" and "or" (flat, any number of arguments), "not", "=", "<>",
/// "<=>", "<", "<=", ">", ">=", "in" (the value, then the list), "between", "like", "rlike", "isnull", "isnotnull",
/// "+", "-", "*", "/", "%", "negative", "cast" (to `type`), "case" (conditions and results by turns, then any ELSE),
/// "index" and "field" (the struct, then the name as a literal). NOT IN and its kin are "not" around the plain form.
struct Expr {
  ExprKind kind = ExprKind::Null;
  bool deterministic = true;  ///< Of the whole subtree.
  ColumnId column = 0;
  catalog::Type type;
  std::string name;
  std::vector<ExprPtr> args;
  RelationPtr subquery;  ///< May refer to columns of the enclosing query.
  source::Range range;   ///< In the statement's text; empty for what a view or a rewrite brought in.
};

struct Column {
  std::string name;
  catalog::Type type;
};

/// Every column of one statement, by `ColumnId`.
using Columns = std::vector<Column>;

ColumnId add_column(Columns& columns, std::string name, catalog::Type type);

ExprPtr column_ref(ColumnId column, const Columns& columns);
ExprPtr literal(std::string value, catalog::TypeKind type);
ExprPtr boolean(bool value);
ExprPtr null_of(catalog::Type type);
ExprPtr call(std::string name, std::vector<ExprPtr> args, catalog::Type type);
/// A call whose result is a boolean.
ExprPtr test(std::string name, std::vector<ExprPtr> args);

/// The terms of an AND, the predicate itself if it is none, and nothing for null.
std::vector<ExprPtr> conjuncts(const ExprPtr& predicate);
/// The AND of the terms, or null if there are none.
ExprPtr conjunction(std::vector<ExprPtr> terms);

bool is_call(const Expr& expr, std::string_view name);
/// Deterministic and free of columns and subqueries.
bool is_constant(const Expr& expr);
/// Equal but for ranges.
bool same(const Expr& a, const Expr& b);
/// Equal for expressions that are the `same`.
std::size_t hash(const Expr& expr);
/// The columns that it reads, sorted and each once. Subqueries are not entered.
std::vector<ColumnId> columns_of(const Expr& expr);
/// As HiveQL, for messages.
std::string to_string(const Expr& expr, const Columns& columns);

}  // namespace advisor::logical
