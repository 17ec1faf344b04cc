#pragma once

#include <string>
#include <vector>

#include "physical/tez/flow.h"

namespace advisor::physical::tez {

/// Gives every join its strategy, upstream ones first, and reshapes the flow to match. Adds to `assumptions` where a
/// choice rests on a size that is not known.
std::vector<JoinDecision> choose_joins(const Context& context, Flow& flow, std::vector<std::string>& assumptions);

}  // namespace advisor::physical::tez
