#pragma once

#include "physical/tez/flow.h"

namespace advisor::physical::tez {

/// Adds the branches of dynamic partition pruning and semijoin reduction that Hive keeps, once joins are chosen.
void add_run_time_filters(const Context& context, Flow& flow);

}  // namespace advisor::physical::tez
