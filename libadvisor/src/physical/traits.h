#pragma once

#include "source/versions.h"

// How the releases differ in the stages that they cut, where no setting says so.
namespace advisor::physical::traits {

using enum Release;

/// A merge can also move some partitions and merge the rest, and so takes five stages rather than three.
inline constexpr Versions kMergesSomePartitions = since(V1_2);
/// A CTAS is followed by a statistics stage.
inline constexpr Versions kGathersStatisticsOfCtas = since(V1_2);
/// Column statistics are stored by the ordinary statistics stage, not by one of their own (TaskCompiler.compile).
inline constexpr Versions kOneStatisticsStage = since(V3_1);
/// The files of a bucketed or sorted table are exempt from merging (SemanticAnalyzer.genFileSinkPlan).
inline constexpr Versions kKeepsBucketFiles = since(V1_2);
/// EXPLAIN shows which stages the fetch waits for, and LIMIT 0 runs no job.
inline constexpr Versions kLinksFetch = since(V1_2);
/// A list of plain columns is fetched whatever the table's size (SimpleFetchOptimizer.checkThreshold).
inline constexpr Versions kFetchesPlainColumns = since(V2_1);
/// A map-join alternative that is dropped for its size has already taken a stage number, and the conditional stays even
/// if none is left.
inline constexpr Versions kKeepsDroppedMapJoins = until(V2_1);
/// EXPLAIN heads a DDL stage with what it does, and no longer calls it an operator (DDLWork).
inline constexpr Versions kNamesDdlStages = since(V4_0);
/// EXPLAIN calls a full outer join that, and not just an outer join (JoinCondDesc).
inline constexpr Versions kNamesFullOuterJoins = since(V4_0);
/// A sink belongs to the job that the walk made last, not to the one that runs it (GenMRFileSink1).
inline constexpr Versions kSinkFollowsLastJob = until(V2_1);
/// Only the joins that stay plain shuffle joins get the jobs of a skew join (PhysicalOptimizer.initialize).
inline constexpr Versions kSkewJoinsFollowConversion = since(V4_0);
/// ANALYZE reads the footers of ORC files, with no job (GenMRTableScan1).
inline constexpr Versions kAnalyzesOrcFooters = since(V1_2);
/// The same for Parquet.
inline constexpr Versions kAnalyzesParquetFooters = since(V2_3);
/// A hinted map join that a shuffle follows is a job of its own (MapJoinFactory).
inline constexpr Versions kHintedMapJoinEndsJob = until(V0_9);

}  // namespace advisor::physical::traits
