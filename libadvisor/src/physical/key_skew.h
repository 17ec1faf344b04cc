#pragma once

#include <optional>

#include "physical/context.h"
#include "physical/plan.h"
#include "physical/volume.h"

namespace advisor::physical {

/// What statistics or DDL show of a key that takes much of a ReduceSink's rows to one reducer.
std::optional<KeySkew> find_key_skew(const Context& context, Volumes& volumes, logical::OperatorId shuffle);

}  // namespace advisor::physical
