#pragma once

#include "analysis/script.h"

namespace advisor::analysis {

/// Fills `bound`, `reads`, `writes` and `plan` of a statement that reads or writes rows. If a step throws, the results
/// of those before it stay.
void plan_query(Statement& statement);

}  // namespace advisor::analysis
