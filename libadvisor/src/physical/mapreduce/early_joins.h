#pragma once

#include <map>

#include "physical/context.h"
#include "physical/plan.h"

namespace advisor::physical::mapreduce {

using JoinDecisions = std::map<logical::OperatorId, JoinDecision>;

/// The joins that lose their shuffle before the graph is cut into jobs: those with a MAPJOIN hint that Hive obeys, and
/// sort-merge joins of bucketed tables. Exactly one input of each is not `hashed`.
JoinDecisions decide_early_joins(const Context& context);

}  // namespace advisor::physical::mapreduce
