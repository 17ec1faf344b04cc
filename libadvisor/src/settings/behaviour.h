#pragma once

#include <array>
#include <cstddef>

#include "advisor/target.h"

// How the modelled releases differ where no setting says so. A new release adds one column here.
namespace advisor::settings {

/// One value for each `HiveVersion`, oldest first: `kValidatesSet[settings.version()]`.
template <typename T>
struct PerVersion {
  std::array<T, 5> values;

  constexpr T operator[](HiveVersion version) const { return values[static_cast<std::size_t>(version)]; }
};

using Trait = PerVersion<bool>;

// The columns are 0.9, 1.2, 2.3, 3.1 and 4.0.

/// A number such as 1.5 is a decimal, not a double (TypeCheckProcFactory.NumExprProcessor).
inline constexpr Trait kFractionsAreDecimals{{false, false, true, true, true}};
/// to_date, date_add and date_sub give dates, not strings.
inline constexpr Trait kDateFunctionsGiveDates{{false, false, true, true, true}};
/// VALUES keeps the types of its constants, rather than going through a temporary table of strings.
inline constexpr Trait kValuesHaveTypes{{false, false, false, true, true}};

/// Table scans are kept in a HashMap, so their aliases decide the order of stages (SemanticAnalyzer.topOps).
inline constexpr Trait kScansInHashOrder{{true, false, false, false, false}};
/// Equalities in WHERE become keys of inner joins (SemanticAnalyzer.extractJoinCondsFromWhereClause).
inline constexpr Trait kTakesJoinKeysFromWhere{{false, true, true, true, true}};
/// Inner joins get IS NOT NULL filters on their keys (SemanticAnalyzer.genNotNullFilterForJoinSourcePlan).
inline constexpr Trait kFiltersNullJoinKeys{{false, true, true, true, true}};
/// Inner joins merge even if their left keys come from no table or from several (SemanticAnalyzer.findMergePos).
inline constexpr Trait kMergesJoinsWithoutOneLeftTable{{false, false, true, true, true}};
/// Pushing predicates down moves the filtered branches of a multi-insert behind the others
/// (OpProcFactory.createFilter).
inline constexpr Trait kMovesFilteredBranchesLast{{false, false, true, true, true}};
/// Inserts that all have one DISTINCT argument share a shuffle on it (SemanticAnalyzer.getCommonDistinctExprs).
inline constexpr Trait kInsertsShareDistinctShuffle{{true, false, false, false, false}};
/// Inserts with and without DISTINCT can share a reducer (SemanticAnalyzer.getCommonGroupByDestGroups).
inline constexpr Trait kInsertsMixDistinctInReducer{{false, true, true, false, false}};
/// A write with ORDER BY and LIMIT shuffles once more for the limit (SemanticAnalyzer.genPostGroupByBodyPlan).
inline constexpr Trait kShufflesOrderedLimitAgain{{true, false, false, false, false}};
/// LIMIT 0 needs no shuffle, and an OFFSET always gets one (SemanticAnalyzer.genPostGroupByBodyPlan).
inline constexpr Trait kLimitValuesDecideShuffle{{false, false, false, false, true}};
/// Constants are left out of sort keys (SemanticAnalyzer.genReduceSinkPlan).
inline constexpr Trait kDropsConstantSortKeys{{false, false, true, true, true}};
/// Column statistics are gathered for tables with DATE columns (ColumnStatsAutoGatherContext).
inline constexpr Trait kGathersDateStatistics{{false, false, false, false, true}};
/// Column statistics are gathered for CTAS and Iceberg, but not for temporary tables or a MERGE that changes rows
/// (SemanticAnalyzer.genFileSinkPlan).
inline constexpr Trait kGathersStatisticsForLastingTables{{false, false, false, false, true}};
/// Shuffles with different keys, and those of aggregations, can be de-duplicated (ReduceSinkDeDuplication).
inline constexpr Trait kDeduplicatesKeyPrefixes{{false, true, true, true, true}};
/// De-duplication looks past aggregations, ignores sort directions, refuses constant keys, and drops a sort that the
/// next one undoes (ReduceSinkDeDuplication.aggressiveDedup).
inline constexpr Trait kDeduplicatesAggressively{{false, false, true, true, true}};
/// A transactional write is de-duplicated whatever the settings (AbstractCorrelationProcCtx).
inline constexpr Trait kAcidWritesAlwaysDeduplicate{{false, false, true, true, false}};
/// Values get the target's types before the shuffle for its buckets, not after (SemanticAnalyzer.genFileSinkPlan).
inline constexpr Trait kConvertsBeforeBuckets{{false, false, false, false, true}};
/// Sorted dynamic partitioning and de-duplication run last and weigh estimates (TaskCompiler, TezCompiler).
inline constexpr Trait kShufflePassesUseEstimates{{false, false, false, false, true}};
/// Sorted dynamic partitioning leaves constant partition values alone (SortedDynPartitionOptimizer).
inline constexpr Trait kSkipsSortOfConstantPartitions{{false, false, true, true, true}};
/// Sorted dynamic partitioning cuts off the branch that gathers column statistics (SortedDynPartitionOptimizer).
inline constexpr Trait kPartitionSortLosesStatistics{{false, true, true, true, false}};
/// Aggregates over external tables can be answered from statistics (StatsOptimizer).
inline constexpr Trait kAnswersExternalFromStatistics{{false, true, true, false, false}};
/// The same for a row count of 0.
inline constexpr Trait kAnswersZeroFromStatistics{{false, false, true, true, true}};
/// The same for transactional tables.
inline constexpr Trait kAnswersAcidFromStatistics{{false, true, false, false, true}};

/// SET refuses unknown `hive.` keys and values of the wrong type (SetProcessor.setConf).
inline constexpr Trait kValidatesSet{{false, true, true, true, true}};

/// A merge can also move some partitions and merge the rest, and so takes five stages rather than three.
inline constexpr Trait kMergesSomePartitions{{false, true, true, true, true}};
/// A CTAS is followed by a statistics stage.
inline constexpr Trait kGathersStatisticsOfCtas{{false, true, true, true, true}};
/// Column statistics are stored by the ordinary statistics stage, not by one of their own (TaskCompiler.compile).
inline constexpr Trait kOneStatisticsStage{{false, false, false, true, true}};
/// The files of a bucketed or sorted table are exempt from merging (SemanticAnalyzer.genFileSinkPlan).
inline constexpr Trait kKeepsBucketFiles{{false, true, true, true, true}};
/// EXPLAIN shows which stages the fetch waits for, and LIMIT 0 runs no job.
inline constexpr Trait kLinksFetch{{false, true, true, true, true}};
/// A list of plain columns is fetched whatever the table's size (SimpleFetchOptimizer.checkThreshold).
inline constexpr Trait kFetchesPlainColumns{{false, false, true, true, true}};
/// A map-join alternative that is dropped for its size has already taken a stage number, and the conditional stays even
/// if none is left.
inline constexpr Trait kKeepsDroppedMapJoins{{true, true, false, false, false}};
/// A sink belongs to the job that the walk made last, not to the one that runs it (GenMRFileSink1).
inline constexpr Trait kSinkFollowsLastJob{{true, true, false, false, false}};
/// Only the joins that stay plain shuffle joins get the jobs of a skew join (PhysicalOptimizer.initialize).
inline constexpr Trait kSkewJoinsFollowConversion{{false, false, false, false, true}};
/// ANALYZE reads the footers of ORC files, with no job (GenMRTableScan1).
inline constexpr Trait kAnalyzesOrcFooters{{false, true, true, true, true}};
/// The same for Parquet.
inline constexpr Trait kAnalyzesParquetFooters{{false, false, true, true, true}};
/// A hinted map join that a shuffle follows is a job of its own (MapJoinFactory).
inline constexpr Trait kHintedMapJoinEndsJob{{true, false, false, false, false}};

}  // namespace advisor::settings
