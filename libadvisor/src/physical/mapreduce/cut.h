#pragma once

#include "physical/mapreduce/early_joins.h"
#include "physical/mapreduce/jobs.h"
#include "physical/sink_stages.h"

namespace advisor::physical::mapreduce {

/// Cuts the operator graph into jobs of at most one shuffle each, numbered as Hive's depth-first walk from each scan
/// numbers them, and attaches each sink's stages on the way.
void cut_into_jobs(const Context& context, const JoinDecisions& early_joins, StageGraph& stages, Jobs& jobs,
                   SinkStages& sinks);

}  // namespace advisor::physical::mapreduce
