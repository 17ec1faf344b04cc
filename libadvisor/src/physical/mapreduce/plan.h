#pragma once

#include "physical/context.h"
#include "physical/plan.h"

namespace advisor::physical::mapreduce {

/// Cuts the graph into jobs, chooses join strategies, and adds the stages that follow the jobs.
Plan plan(const Context& context);

}  // namespace advisor::physical::mapreduce
