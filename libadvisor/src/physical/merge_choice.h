#pragma once

#include "physical/context.h"
#include "physical/plan.h"

namespace advisor::physical {

/// Whether Hive compiles a merge for a sink.
struct MergeChoice {
  bool planned = false;
  bool copies_blocks = false;  ///< RCFile blocks or ORC stripes are copied, not decoded.
  MergeObstacle obstacle = MergeObstacle::None;
  settings::Value merge_switch;
};

/// Follows GenMapRedUtils.isMergeRequired, 1.2 to 4.0. `has_reducer` matters on MapReduce only.
MergeChoice choose_merge(const Context& context, const logical::op::FileSink& sink, bool has_reducer);

/// Whether Hive writes one file for each of the table's buckets.
bool enforces_buckets(const catalog::Table& table, const settings::Settings& settings);

}  // namespace advisor::physical
