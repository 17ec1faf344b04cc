#pragma once

#include "source/versions.h"

// How the releases' cost-based optimizers differ.
namespace advisor::logical::traits {

using enum Release;

/// It takes any query, not just one with two joins or a DISTINCT aggregate (CalcitePlanner.canHandleQbForCbo).
inline constexpr Versions kTakesAnyQuery = since(V2_1);
/// If it lacks the statistics to order joins, Hive drops all of its work, and not just that step (CalcitePlanner).
inline constexpr Versions kFailsWithoutStatistics = until(V1_2);
/// It takes the FROM of a multi-insert.
inline constexpr Versions kTakesSharedSource = since(V2_3);
/// It turns subqueries into joins by rules of its own, and not as Hive does without it (HiveSubQueryRemoveRule).
inline constexpr Versions kRemovesSubqueriesByRule = since(V2_3);
/// It takes a table function in the select list (CalcitePlanner.genUDTFPlan).
inline constexpr Versions kTakesTableFunctions = since(V2_3);
/// A column that a filter fixes to one value becomes that constant above it (HiveProjectFilterPullUpConstantsRule).
inline constexpr Versions kPullsUpConstants = since(V2_1);
/// Join keys are tested with IS NOT NULL (HiveJoinAddNotNullRule).
inline constexpr Versions kTestsJoinKeys = since(V2_1);
/// A repeated IS NOT NULL goes (HiveReduceExpressionsRule).
inline constexpr Versions kDropsRepeatedNullTests = since(V2_1);
/// Of DISTINCT aggregates, only those with a COUNT are expanded (HiveExpandDistinctAggregatesRule).
inline constexpr Versions kExpandsOnlyDistinctCounts = since(V2_1);
/// Several COUNT(DISTINCT) become grouping sets (HiveExpandDistinctAggregatesRule).
inline constexpr Versions kExpandsDistinctsToSets = since(V2_1);
/// An inner join takes any term that reads both sides, not only an equality (HiveFilterJoinRule).
inline constexpr Versions kJoinsOnAnyTerm = since(V3_1);
/// A LEFT SEMI JOIN moves below the joins before it, to the input that has its keys (SemiJoinJoinTransposeRule).
inline constexpr Versions kPushesSemiJoinsDown = since(V1_2) & until(V2_3);
/// A DISTINCT over rows that a grouping has made distinct goes (RelBuilder.aggregate).
inline constexpr Versions kDropsIdleDistinct = since(V3_1);
/// It takes a SELECT without FROM, and a lateral view of `inline(array(...))`.
inline constexpr Versions kTakesInlineRows = since(V3_1);
/// It takes UPDATE, DELETE and MERGE, SORT BY without LIMIT, and any lateral view that is not OUTER.
inline constexpr Versions kTakesChangesAndLateralViews = since(V4_0);
/// It takes CLUSTER BY and DISTRIBUTE BY (CalcitePlanner.canHandleQbForCbo).
inline constexpr Versions kTakesDistribution = since(V4_1);
/// IN and BETWEEN with constants are a SEARCH, which is not known to reject NULLs (Calcite 1.33).
inline constexpr Versions kHasSearch = since(V4_1);
/// It takes a HAVING that names an aggregate by its alias.
inline constexpr Versions kTakesAliasesInHaving = since(V4_1);
/// It takes `<=>`, and a DISTINCT call in a block with HAVING or window functions.
inline constexpr Versions kTakesNullSafeAndCoveredDistinct = since(V4_0);
/// A correlated IN or EXISTS is a semi join from the start, and a lone aggregate is known to give one row
/// (HiveSubQueryRemoveRule).
inline constexpr Versions kCorrelatesBySemiJoin = since(V3_1);
/// Joins are ordered wherever there is a subquery expression, however few are written (CalcitePlanner).
inline constexpr Versions kOrdersSubqueryJoins = since(V4_0);
/// A sort whose keys are all constant goes.
inline constexpr Versions kDropsConstantSorts = since(V3_1);
/// Any IN or EXISTS is a semi join from the start (HiveSubQueryRemoveRule).
inline constexpr Versions kAlwaysSemiJoins = since(V4_0);
/// A scalar subquery needs no check of its row count if that is bounded by one, as under LIMIT 1 (RelMdMaxRowCount).
inline constexpr Versions kBoundsScalarSubqueries = since(V4_0);
/// sq_count_check is itself the condition, and is not compared with 1 (HiveSubQueryRemoveRule).
inline constexpr Versions kCountCheckIsCondition = since(V4_0);
/// Semi joins are also found under aggregations, and need no DISTINCT (HiveSemiJoinRule, HiveRemoveGBYSemiJoinRule).
inline constexpr Versions kFindsMoreSemiJoins = since(V3_1);
/// Nor do they need one whose columns are compared only inside calls (HiveRemoveGBYSemiJoinRule).
inline constexpr Versions kUngroupsComputedKeys = since(V4_0);
/// The distinct side of a semi join is also looked for on the left.
inline constexpr Versions kSwapsSemiJoins = since(V4_0);
/// AVG and the variances become sums and counts (HiveAggregateReduceFunctionsRule).
inline constexpr Versions kReducesAggregates = since(V3_1);
/// Several COUNT(DISTINCT) become grouping sets under GROUP BY too (HiveExpandDistinctAggregatesRule).
inline constexpr Versions kExpandsGroupedDistincts = since(V4_0);
/// IS NOT NULL is added for a join's key expressions, not for their columns (HiveJoinAddNotNullRule).
inline constexpr Versions kTestsKeyExpressions = since(V3_1);
/// It is also added for outer and anti joins, and for the operands of inequalities.
inline constexpr Versions kTestsAllJoinOperands = since(V4_0);
/// Casts, arithmetic, NOT and LIKE are known to be NULL for NULL (Strong).
inline constexpr Versions kKnowsStrictOperators = since(V3_1);
/// Bounds on one column are compared with each other (RexSimplify).
inline constexpr Versions kComparesBounds = since(V3_1);
/// IN and BETWEEN are comparisons while predicates are simplified, and are put together again afterwards.
inline constexpr Versions kOpensInAndBetween = since(V4_0);
/// Expressions are computed before joins, and projections between joins are moved out of the way of their ordering.
inline constexpr Versions kMovesProjections = since(V4_0);
/// What can have no rows is cut out, and so are a sort or a limit that cannot change anything.
inline constexpr Versions kPrunesByRowBounds = since(V4_0);
/// A LIMIT right over an aggregation orders the groups by their keys (HiveAggregateSortLimitRule).
inline constexpr Versions kOrdersLimitedGroups = since(V4_0);
/// The branches of a union that read no table become one table of VALUES (HiveUnionSimpleSelectsToInlineTableRule).
inline constexpr Versions kMergesInlineTables = since(V4_0);
/// A test of a CASE moves into its branches (ReduceExpressionsRule.pushPredicateIntoCase).
inline constexpr Versions kMovesTestsIntoCase = since(V3_1);
/// `coalesce` and `if` are a CASE to it, though `nvl` is not (HiveFunctionHelper).
inline constexpr Versions kReadsChoicesAsCase = since(V4_0);
/// An OR becomes an IN for each value that it tests, also where it tests several (HivePointLookupOptimizerRule).
inline constexpr Versions kLooksUpEachValue = since(V4_0);
/// The distinct values in a sample are not approximated by an exponential (RelMdUtil.numDistinctVals).
inline constexpr Versions kDrawsValuesExactly = since(V4_0);
/// A column whose statistics Hive has made up can pass for a key (HiveRelMdUniqueKeys, EstimateUniqueKeys).
inline constexpr Versions kTrustsInventedKeys = since(V1_2) & until(V3_1);

}  // namespace advisor::logical::traits
