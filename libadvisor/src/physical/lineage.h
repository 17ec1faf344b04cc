#pragma once

#include "logical/operator.h"

namespace advisor::physical {

/// Where a value comes from.
struct Lineage {
  logical::OperatorId source = 0;  ///< The operator that reads or computes it.
  logical::ExprPtr expr;           ///< Over that operator's input; a column if it is not computed by an expression.
};

/// Follows `expr`, as it reads the output of operator `at`, upstream for as long as it is a column that is only passed
/// on or renamed.
Lineage trace(const logical::OperatorGraph& graph, logical::OperatorId at, logical::ExprPtr expr);

}  // namespace advisor::physical
