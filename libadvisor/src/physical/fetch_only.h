#pragma once

#include <optional>

#include "physical/context.h"
#include "physical/plan.h"

namespace advisor::physical {

/// The plan of a query that the client answers by itself, with no job; nothing if it needs one.
std::optional<Plan> plan_fetch_only(const Context& context);

}  // namespace advisor::physical
