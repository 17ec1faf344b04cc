#pragma once

#include <string>
#include <vector>

#include "physical/tez/flow.h"

namespace advisor::physical::tez {

/// Merges scans of one table, and whatever they then do alike, as Hive does from 3.1.
void share_work(const Context& context, Flow& flow, std::vector<std::string>& assumptions);

}  // namespace advisor::physical::tez
