#pragma once

#include "logical/cbo/context.h"

namespace advisor::logical {

/// A join with distinct keys of which nothing is read becomes a semi join if it is inner, and goes if it is outer; and
/// a semi join needs no DISTINCT (HiveSemiJoinRule, HiveRemoveGBYSemiJoinRule).
RelationPtr find_semi_joins(const RelationPtr& root, const RewriteContext& context);

/// A left outer join of which only the unmatched rows are kept becomes an anti join (HiveAntiSemiJoinRule).
RelationPtr find_anti_joins(const RelationPtr& root, const RewriteContext& context);

}  // namespace advisor::logical
