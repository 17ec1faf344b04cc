#pragma once

#include "logical/cbo/context.h"

namespace advisor::logical {

/// Moves each predicate as close to the scans as it can go, copies it across the equalities of joins, and puts
/// constants in the place of the columns that it pins. Hive runs these rules together until none applies.
RelationPtr push_down_terms(const RelationPtr& root, const RewriteContext& context);

}  // namespace advisor::logical
