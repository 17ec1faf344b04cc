#pragma once

#include "logical/cbo/context.h"

namespace advisor::logical {

/// Turns the subquery expressions of one relation into joins, as the cost-based optimizer does (HiveSubQueryRemoveRule,
/// HiveRelDecorrelator). The subqueries themselves must be free of them.
RelationPtr join_subqueries_by_cost(const RelationPtr& relation, const RewriteContext& context);

}  // namespace advisor::logical
