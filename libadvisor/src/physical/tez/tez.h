#pragma once

#include "logical/operator.h"
#include "physical/plan.h"
#include "settings/settings.h"

namespace advisor::physical::tez {

/// Chooses join strategies, cuts the graph into the vertices of one DAG, and adds the stages that follow it.
Plan plan(const logical::OperatorGraph& graph, const settings::Settings& settings);

}  // namespace advisor::physical::tez
