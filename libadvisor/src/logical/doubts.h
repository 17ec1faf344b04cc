#pragma once

#include <string>
#include <vector>

#include "logical/bound_query.h"
#include "settings/settings.h"

namespace advisor::logical {

/// Why a plan is a guess although its tables are known: the statement, as written, is of a kind where Hive's result
/// rests on details of its rewrites that are not modelled. docs/accuracy.md has the measurements.
std::vector<std::string> doubts(const BoundQuery& written, bool cost_based, const settings::Settings& settings);

}  // namespace advisor::logical
