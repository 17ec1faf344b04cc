#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "lint/context.h"

// The small sides of a join: those that a map join holds in memory, or would.
namespace advisor::rules {

/// "shop.items and shop.makers"
std::string hashed_names(const physical::JoinDecision& join);

/// What they take in the memory of one task.
std::optional<std::int64_t> hashed_memory(const physical::JoinDecision& join);

/// Tells the summary of each table behind the join whose size is unknown.
void ask_for_sizes(lint::Context& context, const physical::JoinDecision& join);

}  // namespace advisor::rules
