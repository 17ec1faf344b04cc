#pragma once

#include "logical/cbo/simplify.h"

// Where the terms around one join can go.
namespace advisor::logical {

/// A join while terms are moved past it.
struct MovingJoin {
  JoinKind kind = JoinKind::Inner;
  ColumnSet left_columns;
  ColumnSet right_columns;
  Terms above;  ///< Filter its result.
  Terms on;
  Terms left;  ///< Are on their way into that input.
  Terms right;
};

/// Makes the join inner on a side whose NULLs `above` rejects, and moves terms towards the inputs (HiveFilterJoinRule).
void distribute_terms(MovingJoin& join, const RewriteContext& context);

/// Sends IS NOT NULL to the inputs whose rows are of no use unless they match (HiveJoinAddNotNullRule).
void add_null_tests(MovingJoin& join, const RewriteContext& context);

enum class Side { Left, Right };

/// What `facts` about one input imply for the other through the equalities of ON
/// (HiveJoinPushTransitivePredicatesRule).
Terms inferred_from(Side side, const Terms& facts, const MovingJoin& join, const RewriteContext& context);

}  // namespace advisor::logical
