#pragma once

#include "settings/behaviour.h"

// How the releases' cost-based optimizers differ. The columns are 0.9, 1.2, 2.3, 3.1 and 4.0.
namespace advisor::logical::traits {

using settings::Trait;

/// It takes any query, and the FROM of a multi-insert, not just one with two joins or a DISTINCT aggregate; and it
/// removes subqueries, adds IS NOT NULL to join keys and pulls up constants (CalcitePlanner).
inline constexpr Trait kTakesAnyQuery{{false, false, true, true, true}};
/// An inner join takes any term that reads both sides, not only an equality (HiveFilterJoinRule).
inline constexpr Trait kJoinsOnAnyTerm{{false, false, false, true, true}};
/// A LEFT SEMI JOIN moves below the joins before it, to the input that has its keys (SemiJoinJoinTransposeRule).
inline constexpr Trait kPushesSemiJoinsDown{{false, true, true, false, false}};
/// A DISTINCT over rows that a grouping has made distinct goes (RelBuilder.aggregate).
inline constexpr Trait kDropsIdleDistinct{{false, false, false, true, true}};
/// It takes a SELECT without FROM, and a lateral view of `inline(array(...))`.
inline constexpr Trait kTakesInlineRows{{false, false, false, true, true}};
/// It takes UPDATE, DELETE and MERGE, SORT BY without LIMIT, and any lateral view that is not OUTER.
inline constexpr Trait kTakesChangesAndLateralViews{{false, false, false, false, true}};
/// It takes `<=>`, and a DISTINCT call in a block with HAVING or window functions.
inline constexpr Trait kTakesNullSafeAndCoveredDistinct{{false, false, false, false, true}};
/// A correlated IN or EXISTS is a semi join from the start, and a lone aggregate is known to give one row
/// (HiveSubQueryRemoveRule).
inline constexpr Trait kCorrelatesBySemiJoin{{false, false, false, true, true}};
/// Joins are ordered wherever there is a subquery expression, however few are written (CalcitePlanner).
inline constexpr Trait kOrdersSubqueryJoins{{false, false, false, false, true}};
/// A sort whose keys are all constant goes.
inline constexpr Trait kDropsConstantSorts{{false, false, false, true, true}};
/// Any IN or EXISTS is a semi join from the start, and a subquery with LIMIT 1 is known to give one row.
inline constexpr Trait kAlwaysSemiJoins{{false, false, false, false, true}};
/// Semi joins are also found under aggregations, and need no DISTINCT (HiveSemiJoinRule, HiveRemoveGBYSemiJoinRule).
inline constexpr Trait kFindsMoreSemiJoins{{false, false, false, true, true}};
/// The distinct side of a semi join is also looked for on the left.
inline constexpr Trait kSwapsSemiJoins{{false, false, false, false, true}};
/// AVG and the variances become sums and counts (HiveAggregateReduceFunctionsRule).
inline constexpr Trait kReducesAggregates{{false, false, false, true, true}};
/// Several COUNT(DISTINCT) become grouping sets under GROUP BY too (HiveExpandDistinctAggregatesRule).
inline constexpr Trait kExpandsGroupedDistincts{{false, false, false, false, true}};
/// IS NOT NULL is added for a join's key expressions, not for their columns (HiveJoinAddNotNullRule).
inline constexpr Trait kTestsKeyExpressions{{false, false, false, true, true}};
/// It is also added for outer and anti joins, and for the operands of inequalities.
inline constexpr Trait kTestsAllJoinOperands{{false, false, false, false, true}};
/// Casts, arithmetic, NOT and LIKE are known to be NULL for NULL (Strong).
inline constexpr Trait kKnowsStrictOperators{{false, false, false, true, true}};
/// Bounds on one column are compared with each other (RexSimplify).
inline constexpr Trait kComparesBounds{{false, false, false, true, true}};
/// IN and BETWEEN are comparisons while predicates are simplified, and are put together again afterwards.
inline constexpr Trait kOpensInAndBetween{{false, false, false, false, true}};
/// Expressions are computed before joins, and projections between joins are moved out of the way of their ordering.
inline constexpr Trait kMovesProjections{{false, false, false, false, true}};
/// What can have no rows is cut out, and so are a sort or a limit that cannot change anything.
inline constexpr Trait kPrunesByRowBounds{{false, false, false, false, true}};
/// A LIMIT right over an aggregation orders the groups by their keys (HiveAggregateSortLimitRule).
inline constexpr Trait kOrdersLimitedGroups{{false, false, false, false, true}};
/// The distinct values in a sample are not approximated by an exponential (RelMdUtil.numDistinctVals).
inline constexpr Trait kDrawsValuesExactly{{false, false, false, false, true}};
/// A column whose statistics Hive has made up can pass for a key (HiveRelMdUniqueKeys, EstimateUniqueKeys).
inline constexpr Trait kTrustsInventedKeys{{false, true, true, true, false}};

}  // namespace advisor::logical::traits
