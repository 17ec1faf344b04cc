#pragma once

#include <cstdint>
#include <vector>

#include "physical/context.h"

namespace advisor::physical::tez {

/// How Hive believes that an operator's rows are spread over tasks and ordered within them (OpTraits).
struct Layout {
  using Key = std::vector<logical::ColumnId>;

  std::vector<Key> bucketed_by;  ///< After a join, one alternative for each input.
  std::vector<Key> sorted_by;
  std::int64_t buckets = 0;  ///< Zero unless a table's buckets fix the count.
  bool lost = false;         ///< A union or a broadcast join has left nothing to go by.
  int shuffles = 0;          ///< The most on any path from a scan.
};

/// The layout of one operator's output, given those of the operators before it.
Layout layout_of(const Context& context, logical::OperatorId id, const std::vector<Layout>& before);

/// Whether the rows that enter a join's shuffle are already bucketed as the join needs them.
bool is_bucketed_for(const Context& context, logical::OperatorId shuffle, const std::vector<Layout>& layouts);
/// Whether they are also sorted by its keys.
bool is_sorted_for(const Context& context, logical::OperatorId shuffle, const std::vector<Layout>& layouts);

}  // namespace advisor::physical::tez
