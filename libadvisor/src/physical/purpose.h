#pragma once

#include <span>
#include <string>

#include "physical/plan.h"

namespace advisor::physical {

/// What a job or vertex does, in plain words: "scans shop.sales, map-joins shop.items and groups by town".
/// `operators` are those that it runs, in any order; `joins` tells which of them are map joins, and of what.
std::string describe_purpose(const logical::OperatorGraph& graph, std::span<const logical::OperatorId> operators,
                             std::span<const JoinDecision> joins);

}  // namespace advisor::physical
