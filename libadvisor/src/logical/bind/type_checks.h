#pragma once

#include <span>
#include <string_view>

#include "logical/bind/context.h"

// Each gives the type of a result, and refuses what this release's type checker refuses. A refused result is unknown.
// `written` is the expression in the text, and `args` are its bound operands.
namespace advisor::logical::binding {

/// A scalar, aggregate, window or table function. One that the script or the project makes is not judged.
catalog::Type check_call(const syntax::Expr& written, std::span<const ExprPtr> args, const Context& context);

/// Anything else that is written with a sign or a keyword. What has no fixed type has an unknown one.
catalog::Type check_operator(const syntax::Expr& written, std::span<const ExprPtr> args, const Context& context);

/// `args` are the operand, if there is one, then conditions and results by turns, and then any ELSE.
catalog::Type check_case(const syntax::Expr& written, std::span<const ExprPtr> args, const Context& context);

/// The equalities of a WHERE that become keys of the joins in `from`.
void check_keys_in_where(const ExprPtr& predicate, const Relation& from, const Context& context);

/// The two sides of an equality that Hive joins on, which need a common type.
void check_join_key(const syntax::Expr& written, const catalog::Type& left, const catalog::Type& right,
                    const Context& context);

/// Of a CAST, or of a type's name that is used as a function.
void check_cast(const syntax::Expr& written, const Expr& operand, const catalog::Type& type, const Context& context);

void check_field(const syntax::Expr& written, const Expr& record, const Context& context);

}  // namespace advisor::logical::binding
