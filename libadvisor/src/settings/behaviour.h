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
/// A map-join alternative that is dropped for its size has already taken a stage number.
inline constexpr Trait kNumbersDroppedMapJoins{{true, true, false, false, false}};
/// A sink belongs to the job that the walk made last, not to the one that runs it (GenMRFileSink1).
inline constexpr Trait kSinkFollowsLastJob{{true, true, false, false, false}};
/// A hinted map join that a shuffle follows is a job of its own (MapJoinFactory).
inline constexpr Trait kHintedMapJoinEndsJob{{true, false, false, false, false}};

}  // namespace advisor::settings
