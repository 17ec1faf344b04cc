#pragma once

#include "source/versions.h"

// How Hive's estimates have changed over the releases, by the class that makes them.
namespace advisor::logical::stats {

// StatsUtils.collectStatistics and BasicStats: a table scan

/// Rows are guessed from the width of all columns, rather than of those that are read.
inline constexpr Versions kSizesByFullSchema = since(Release::V3_1);
/// With hive.stats.estimate off, file sizes do not stand in for a missing raw size.
inline constexpr Versions kCanSkipEstimates = since(Release::V3_1);
/// A stored row count of zero is not taken for a missing one.
inline constexpr Versions kBelievesZeroRows = since(Release::V3_1);
/// hive.stats.deserialization.factor applies to partitions too.
inline constexpr Versions kInflatesPartitionFiles = since(Release::V3_1);
/// Each partition without figures is estimated by itself, and makes the statistics PARTIAL.
inline constexpr Versions kSizesEachPartition = since(Release::V4_0);
/// The statistics of a timestamp column are read.
inline constexpr Versions kCountsTimestampNulls = since(Release::V4_0);
/// Missing column statistics are made up from the row count (estimateColStats).
inline constexpr Versions kEstimatesColumns = since(Release::V3_1);
/// Made-up dates and timestamps lie between 1999 and 2025.
inline constexpr Versions kAssumesRecentTimes = since(Release::V4_0);
/// They reach to 2030, and the made-up ranges of int and bigint are no longer each other's.
inline constexpr Versions kMendsAssumedRanges = since(Release::V4_1);
/// Column statistics replace the raw size.
inline constexpr Versions kSizesScanByColumns = since(Release::V2_1);
/// VALUES selects from the dummy table, rather than from a temporary one.
inline constexpr Versions kValuesReadDummyTable = since(Release::V3_1);
/// A materialized CTE has the estimate of the query that fills it.
inline constexpr Versions kSizesMaterializedCte = since(Release::V4_0);

// StatsUtils: columns and expressions

/// A row of no columns takes a reference (getDataSizeFromColumnStats).
inline constexpr Versions kSizesRowWithoutColumns = since(Release::V2_3);
/// All the nulls of a column take the room of one value.
inline constexpr Versions kSizesNullAsOneValue = since(Release::V2_3);
/// A function has no more values than it declares or its arguments have (getNDVFor).
inline constexpr Versions kBoundsFunctionValues = since(Release::V2_1);
/// A cast that loses nothing keeps its column's statistics.
inline constexpr Versions kSeesThroughWideningCast = since(Release::V2_3);
/// A number is its own minimum and maximum.
inline constexpr Versions kConstantsHaveRange = since(Release::V4_0);
/// A few functions pass on their arguments' statistics (StatEstimatorProvider).
inline constexpr Versions kHasFunctionEstimators = since(Release::V4_0);
/// Only the columns that a predicate reads lose distinct values in proportion (updateStats).
inline constexpr Versions kScalesOnlyAffectedColumns = since(Release::V4_0);

// StatsRulesProcFactory.FilterStatsRule

/// `<=>` is no longer sized as `=`.
inline constexpr Versions kHalvesNullSafeEquality = since(Release::V4_0);
/// The check of a scalar subquery drops nothing.
inline constexpr Versions kCountCheckKeepsRows = since(Release::V4_0);
/// The terms of an AND may leave no row for the next.
inline constexpr Versions kAndCanReachZero = since(Release::V3_1);
/// An OR keeps no more than its input.
inline constexpr Versions kCapsOr = since(Release::V3_1);
/// IS NOT NULL keeps all rows but the known nulls, rather than half of them.
inline constexpr Versions kNotNullSubtractsNulls = since(Release::V2_1);
/// A comparison outside a column's minimum and maximum keeps all rows or none.
inline constexpr Versions kComparesWithRange = since(Release::V2_1);
/// One within them keeps its share of the range.
inline constexpr Versions kAssumesUniformRange = since(Release::V4_0);
/// The ranges of those types count too.
inline constexpr Versions kComparesDecimalsAndTimestamps = since(Release::V4_0);
/// BETWEEN counts as two comparisons.
inline constexpr Versions kSizesBetween = since(Release::V2_3);
/// A short stretch of whole numbers counts as an IN list.
inline constexpr Versions kExpandsShortBetween = since(Release::V4_0);
/// IN keeps a share for each value that it lists.
inline constexpr Versions kSizesInList = since(Release::V2_1);
/// Values outside the column's range do not count.
inline constexpr Versions kPrunesInListByRange = since(Release::V3_1);
/// Each item counts, also a tuple, or a value of a column without statistics.
inline constexpr Versions kSizesInListByItems = since(Release::V4_0);

// StatsRulesProcFactory.GroupByStatsRule

/// A container's megabytes are 1,024 squared bytes.
inline constexpr Versions kMemoryInMebibytes = since(Release::V4_0);
/// Groups are no more than the rows that their keys come from, and no fewer than one key's values.
inline constexpr Versions kBoundsGroupsBySource = since(Release::V4_0);
/// Counts, sums, minima and maxima get a range.
inline constexpr Versions kAggregatesHaveRange = since(Release::V4_0);

// StatsRulesProcFactory.JoinStatsRule

/// A join without keys multiplies its inputs, also without column statistics.
inline constexpr Versions kMultipliesCrossProduct = since(Release::V2_1);
/// An outer join keeps at least its preserved side, and a semi-join at most its left.
inline constexpr Versions kBoundsRowsByJoinKind = since(Release::V2_1);
/// The rest of an inner join's ON clause counts as a filter.
inline constexpr Versions kAppliesResidualFilter = since(Release::V3_1);
/// Nulls pass through a join, and an outer join adds to them.
inline constexpr Versions kJoinsKeepNulls = since(Release::V3_1);
/// The share of rows that an earlier join of two inputs keeps goes by its kind.
inline constexpr Versions kSelectivityByJoinKind = since(Release::V3_1);
/// One of more inputs is taken to keep all.
inline constexpr Versions kWideJoinHasFullSelectivity = only(Release::V3_1);
/// A full or cross join has the share of the input that keeps more.
inline constexpr Versions kFullJoinHasLargerSelectivity = since(Release::V4_0);
/// The distinct values of several keys are never simply multiplied.
inline constexpr Versions kAlwaysBacksOffKeys = since(Release::V4_0);
/// An outer join adds the rows whose keys the other side lacks.
inline constexpr Versions kEstimatesUnmatchedRows = since(Release::V4_0);
/// A foreign key that is filtered already, or comes from the primary key's table, is not thinned again.
inline constexpr Versions kSparesFilteredForeignKey = since(Release::V4_0);

// StatsRulesProcFactory.DefaultStatsRule and LateralViewJoinStatsRule

/// A union has the state of its inputs' statistics, whatever their sum.
inline constexpr Versions kUnionKeepsInputState = since(Release::V3_1);
/// A lateral view has its function's rows, rather than those and its input's.
inline constexpr Versions kLateralViewHasFunctionRows = since(Release::V4_0);

}  // namespace advisor::logical::stats
