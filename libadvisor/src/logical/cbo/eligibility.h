#pragma once

#include "logical/bound_query.h"
#include "settings/settings.h"

namespace advisor::logical {

/// Whether Hive hands the statement to its cost-based optimizer (CalcitePlanner.canCBOHandleAst, canHandleQbForCbo).
/// Of a multi-insert it only ever hands over the FROM.
bool is_optimized(const BoundQuery& query, const settings::Settings& settings);

/// A relation for whose sake the optimizer leaves the whole statement alone; null if there is none.
const Relation* first_obstacle(const BoundQuery& query, Release version);

/// Whether the optimized statement has a cross product that the strict checks refuse, as when constants have taken the
/// place of a join's keys. Hive then plans it again without the optimizer.
bool is_refused_afterwards(const BoundQuery& optimized, const settings::Settings& settings);

inline constexpr settings::TextKey kFallbackStrategy = "hive.cbo.fallback.strategy";

/// Whether Hive plans a statement again without the optimizer where that fails.
bool falls_back(const settings::Settings& settings);

/// Whether hive.strict.checks.type.safety refuses a join's keys. Only the optimizer compares them as values, so it is
/// the optimizer that fails.
bool has_unsafe_join_key(const BoundQuery& query, const settings::Settings& settings);

/// Whether the optimizer then looks for the best order of its joins.
bool has_joins_to_order(const BoundQuery& query, Release version);

}  // namespace advisor::logical
