#pragma once

#include <cstdint>
#include <optional>

#include "physical/context.h"

namespace advisor::physical {

struct DecodedSize {
  std::optional<std::int64_t> bytes;
  bool guessed = false;  ///< It rests on the share of rows that a filter, a join or a grouping is taken to keep.
};

/// What the rows that leave an operator take once they are read into memory. For one table that is its `rawDataSize`
/// where Hive's own estimate is misled: by a stale row count, or by halving the rows for a join's null filter.
DecodedSize decoded_size(const Context& context, logical::OperatorId id);

}  // namespace advisor::physical
