#pragma once

#include "physical/context.h"
#include "physical/plan.h"

namespace advisor::physical::tez {

/// Chooses join strategies, cuts the graph into the vertices of one DAG, and adds the stages that follow it.
Plan plan(const Context& context);

}  // namespace advisor::physical::tez
