#pragma once

#include "settings/behaviour.h"

// How the releases differ on Tez where no setting says so. The columns are 0.9, 1.2, 2.3, 3.1 and 4.0.
namespace advisor::physical::tez {

using settings::Trait;

/// A shuffle without keys is not sorted (GenTezUtils.determineEdgeType).
inline constexpr Trait kSkipsSortWithoutKeys{{false, false, true, true, true}};

/// Of inputs that all fit, the one with the most rows upstream is streamed, not the largest (ConvertJoinMapJoin).
inline constexpr Trait kStreamsMostRows{{false, false, true, true, true}};

/// The size compared with the threshold includes the hash table's slots and links (computeOnlineDataSize).
inline constexpr Trait kCountsHashTable{{false, false, false, true, true}};

/// That size leaves out Java's object headers, and LLAP's spare memory raises the threshold.
inline constexpr Trait kRefinesHashTable{{false, false, false, false, true}};

/// Without a bucketed input, the reducers stand in for buckets (estimateNumBuckets).
inline constexpr Trait kReducersCountAsBuckets{{true, true, true, true, false}};

/// A shuffle's bucket columns are those of its input that it carries, rather than its keys (OpTraitsRulesProcFactory).
inline constexpr Trait kShuffleInheritsBuckets{{false, false, false, true, true}};

/// Of those, only the ones that are also its keys; and a window function leaves rows bucketed by its partition.
inline constexpr Trait kTracksBucketsByKey{{false, false, false, false, true}};

/// Rows that are already partitioned and sorted are forwarded one to one (ReduceSinkJoinDeDuplication).
inline constexpr Trait kForwardsSortedRows{{false, false, false, true, false}};

/// One bloom filter serves all the scans that its key filters, and one that narrows partition pruning is always kept.
inline constexpr Trait kReusesBloomFilters{{false, false, false, true, true}};

/// Semijoin filters are dropped after unions, and weighed one after another (TezCompiler).
inline constexpr Trait kWeighsSemijoinsInTurn{{false, false, false, false, true}};

/// Shared work finishes one table before the next, and judges edges by their kind (SharedWorkOptimizer).
inline constexpr Trait kSharesTableByTable{{false, false, false, false, true}};

}  // namespace advisor::physical::tez
