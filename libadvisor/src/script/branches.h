#pragma once

#include <optional>
#include <string_view>

#include "script/split.h"

namespace advisor::script {

/// A query as it is where the one condition of its `{% if %}` blocks holds: their tags and other branches become
/// comments, as do blocks that only add a term with AND or OR. Nothing for several conditions or any other block.
std::optional<Chunk> choose_branches(const Chunk& chunk, std::string_view file);

}  // namespace advisor::script
