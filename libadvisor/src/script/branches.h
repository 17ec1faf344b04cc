#pragma once

#include <optional>
#include <string_view>

#include "script/split.h"

namespace advisor::script {

/// A query with one way through its `{% if %}` blocks: their tags and the other branches become comments. Each
/// condition is taken to hold, unless it tests what an earlier one does in another way. Nothing for any other
/// template's block.
std::optional<Chunk> choose_branches(const Chunk& chunk, std::string_view file);

}  // namespace advisor::script
