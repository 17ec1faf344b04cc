#pragma once

#include "logical/cbo/context.h"

namespace advisor::logical {

/// The optimized tree as the query that Hive writes for it: left-deep joins of subqueries, each block with its select
/// list, and keys in the order that the next shuffle wants (PlanModifierForASTConv, ASTConverter,
/// HiveRelColumnsAlignment).
RelationPtr as_query(const RelationPtr& root, const RewriteContext& context);

}  // namespace advisor::logical
