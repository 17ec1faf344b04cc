#pragma once

#include <vector>

#include "physical/plan.h"

namespace advisor::physical {

/// One plan in which `query` starts when the plans of its materialized CTEs are done. Stage numbers run on from one to
/// the next, since Hive compiles the CTEs first.
Plan after_materializing(std::vector<Plan> ctes, Plan query);

}  // namespace advisor::physical
