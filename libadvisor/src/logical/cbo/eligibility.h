#pragma once

#include <cstddef>

#include "logical/bound_query.h"
#include "settings/settings.h"

namespace advisor::logical {

/// Whether Hive hands the statement to its cost-based optimizer (CalcitePlanner.canCBOHandleAst, canHandleQbForCbo).
/// Of a multi-insert it only ever hands over the FROM.
bool is_optimized(const BoundQuery& query, const settings::Settings& settings);

/// The joins that are written in the statement and its views, but not in subquery expressions.
std::size_t written_joins(const BoundQuery& query);

}  // namespace advisor::logical
