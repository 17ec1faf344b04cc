#pragma once

#include "source/versions.h"

// How the releases differ on Tez where no setting says so.
namespace advisor::physical::tez {

using enum Release;

/// A shuffle without keys is not sorted (GenTezUtils.determineEdgeType).
inline constexpr Versions kSkipsSortWithoutKeys = since(V2_3);

/// Of inputs that all fit, the one with the most rows upstream is streamed, not the largest (ConvertJoinMapJoin).
inline constexpr Versions kStreamsMostRows = since(V2_1);

/// The size compared with the threshold includes the hash table's slots and links (computeOnlineDataSize).
inline constexpr Versions kCountsHashTable = since(V3_1);

/// That size leaves out Java's object headers, and LLAP's spare memory raises the threshold.
inline constexpr Versions kRefinesHashTable = since(V4_0);

/// Without a bucketed input, the reducers stand in for buckets (estimateNumBuckets).
inline constexpr Versions kReducersCountAsBuckets = until(V3_1);

/// A shuffle's bucket columns are those of its input that it carries, rather than its keys (OpTraitsRulesProcFactory).
inline constexpr Versions kShuffleInheritsBuckets = since(V3_1);

/// Of those, only the ones that are also its keys; and a window function leaves rows bucketed by its partition.
inline constexpr Versions kTracksBucketsByKey = since(V4_0);

/// Rows that are already partitioned and sorted are forwarded one to one (ReduceSinkJoinDeDuplication).
inline constexpr Versions kForwardsSortedRows = only(V3_1);

/// One bloom filter serves all the scans that its key filters, and one that narrows partition pruning is always kept.
inline constexpr Versions kReusesBloomFilters = since(V3_1);

/// Semijoin filters are dropped after unions, and weighed one after another (TezCompiler).
inline constexpr Versions kWeighsSemijoinsInTurn = since(V4_0);

/// Shared work finishes one table before the next, and judges edges by their kind (SharedWorkOptimizer).
inline constexpr Versions kSharesTableByTable = since(V4_0);

}  // namespace advisor::physical::tez
