#pragma once

#include <string>
#include <vector>

#include "analysis/script.h"

namespace advisor::analysis {

/// Fills `bound`, `reads`, `writes` and `plan` of a statement that reads or writes rows. If a step throws, the results
/// of those before it stay.
/// `assumptions` are the guesses that reading it took.
void plan_query(Statement& statement, const std::vector<std::string>& assumptions);

}  // namespace advisor::analysis
