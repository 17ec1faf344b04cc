#pragma once

#include <string>
#include <vector>

#include "physical/mapreduce/early_joins.h"
#include "physical/mapreduce/jobs.h"
#include "physical/volume.h"

namespace advisor::physical::mapreduce {

/// Rewrites the jobs that join as Hive's physical optimizer does: adds the follow-up jobs of skew joins, converts joins
/// to map joins, and puts a local task before each job that has hash tables. Adds a decision for each join to `joins`.
/// Returns the guesses that this rests on.
std::vector<std::string> resolve_joins(const Context& context, StageGraph& stages, Jobs& jobs, Volumes& volumes,
                                       JoinDecisions& joins);

}  // namespace advisor::physical::mapreduce
