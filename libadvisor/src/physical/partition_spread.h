#pragma once

#include <cstdint>
#include <optional>

#include "advisor/plan.h"
#include "physical/context.h"

namespace advisor::physical {

/// How the rows of a FileSink fall into partitions, and the partitions to its writers.
struct PartitionSpread {
  std::size_t dynamic_keys = 0;  ///< How many of the sink's last columns are partition values.
  bool varies = false;           ///< They are not all fixed, by a constant or a filter.
  Interval partitions{1, 1};

  /// How many writers can get rows of one partition, where the shuffle's keys bound that.
  std::optional<std::int64_t> most_writers;
  /// The input is laid out by these values, so a mapper meets only some of the partitions.
  bool follows_input = false;
};

/// `shuffle` is the ReduceSink that feeds the writers, if they are reducers.
PartitionSpread spread_partitions(const Context& context, logical::OperatorId sink,
                                  std::optional<logical::OperatorId> shuffle);

}  // namespace advisor::physical
