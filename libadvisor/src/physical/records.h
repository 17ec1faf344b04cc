#pragma once

#include "physical/context.h"
#include "physical/plan.h"

namespace advisor::physical {

/// One record for each scan of a real table. An engine adds what only it knows.
std::vector<ScanRecord> scan_records(const Context& context);

/// One record for each ReduceSink, but for those of the `joins` that need no shuffle.
std::vector<ShuffleRecord> shuffle_records(const Context& context, const std::vector<JoinDecision>& joins);

}  // namespace advisor::physical
