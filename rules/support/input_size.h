#pragma once

#include <cstdint>
#include <optional>

#include "lint/context.h"

namespace advisor::rules {

/// The bytes on disk that a planned statement reads; nothing if any table's size is unknown.
std::optional<std::int64_t> input_bytes(const physical::Plan& plan);

/// Tells the summary which of a planned statement's tables have no known size.
void ask_for_sizes(lint::Context& context);

}  // namespace advisor::rules
