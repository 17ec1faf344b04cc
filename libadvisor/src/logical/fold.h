#pragma once

#include <optional>

#include "logical/expr.h"

namespace advisor::logical {

/// Computes the parts that read no column, and drops the terms of AND, OR and CASE that they decide. Operators, casts
/// and the usual string and date functions are computed; other calls and placeholders stay. Null stays null.
///
/// To test a partition, `substitute` literals of the keys' types and ask for the `truth` of the folded result.
ExprPtr fold(const ExprPtr& expr);

/// Whether a folded predicate keeps every row or none (FALSE or NULL); nothing if it is not decided.
std::optional<bool> truth(const Expr& folded);

/// The value of a numeric literal or of a string that spells a number; for a date, the days since 1970.
std::optional<double> numeric_value(const Expr& literal);

/// Less than, equal to or greater than zero as Hive orders two literals; nothing if that cannot be told.
std::optional<int> compare_literals(const Expr& a, const Expr& b);

}  // namespace advisor::logical
