#pragma once

#include <cstddef>

#include "logical/cbo/context.h"

namespace advisor::logical {

/// More tables than this in one group of joins keep their written order, since the search takes cubic time.
inline constexpr std::size_t kMostOrderedTables = 20;

/// Orders each group of adjacent joins as Calcite's LoptOptimizeJoinRule does, with the larger input of each join on
/// its left. Null if Hive lacks the column statistics for that.
RelationPtr order_joins(const RelationPtr& root, const RewriteContext& context);

/// Swaps the inputs of a join if the Project above it does nothing but that (HiveJoinCommuteRule).
RelationPtr undo_swaps(const RelationPtr& root);

}  // namespace advisor::logical
