#pragma once

#include "logical/cbo/context.h"

namespace advisor::logical {

/// A join with distinct keys of which nothing is read becomes a semi join if it is inner, and goes if it is outer; and
/// a semi join needs no DISTINCT (HiveSemiJoinRule, HiveRemoveGBYSemiJoinRule).
RelationPtr find_semi_joins(const RelationPtr& root, const RewriteContext& context);

/// A left outer join of which only the unmatched rows are kept becomes an anti join (HiveAntiSemiJoinRule).
RelationPtr find_anti_joins(const RelationPtr& root, const RewriteContext& context);

/// Moves each semi join to the input of the joins below it that has its keys.
RelationPtr push_semi_joins_down(const RelationPtr& root);

}  // namespace advisor::logical
