#pragma once

#include "logical/cbo/context.h"

// Each of these rewrites one Aggregate, and leaves other relations alone.
namespace advisor::logical {

/// Makes the arguments of DISTINCT calls the keys of an aggregation of their own (HiveExpandDistinctAggregatesRule).
RelationPtr expand_distinct_calls(const RelationPtr& relation, const RewriteContext& context);

/// Computes averages and variances from sums and counts, and each call only once (HiveAggregateReduceFunctionsRule,
/// HiveAggregateReduceRule).
RelationPtr reduce_calls(const RelationPtr& relation, const RewriteContext& context);

}  // namespace advisor::logical
