#pragma once

#include "logical/expr.h"
#include "source/versions.h"

// Hive's implicit conversions (FunctionRegistry, 1.2 to 4.0). A bound tree holds only the casts that are written.
namespace advisor::logical {

/// The type in which two values are compared; a string and a number meet as doubles. Unknown if either is.
catalog::Type comparison_type(const catalog::Type& a, const catalog::Type& b);

/// The type that holds both, as for the branches of a CASE or a union. Unknown if either is.
catalog::Type common_type(const catalog::Type& a, const catalog::Type& b);

/// Whether the first, a BIGINT or a DECIMAL, loses digits when it is compared with the other as a DOUBLE.
bool is_lossy_pair(const catalog::Type& exact, const catalog::Type& other);

/// Whether hive.strict.checks.type.safety covers the two operands of a comparison.
bool fails_type_safety(const Expr& comparison, Release version);

/// A decimal type that holds every value of an integer or decimal type.
catalog::Type as_decimal(const catalog::Type& type);

/// The expression under a cast, or itself if it has that kind of type already or either type is unknown.
ExprPtr converted(const ExprPtr& expr, const catalog::Type& type);

/// The same, and also for another length, precision or scale.
ExprPtr converted_exactly(const ExprPtr& expr, const catalog::Type& type);

}  // namespace advisor::logical
