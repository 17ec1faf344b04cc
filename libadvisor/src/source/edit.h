#pragma once

#include <span>
#include <string>
#include <string_view>

#include "source/range.h"

namespace advisor::source {

/// Replaces a range with text. An empty range inserts.
struct Edit {
  Range range;
  std::string text;
};

/// The edits are in order, do not overlap, and all refer to the original text.
std::string apply_edits(std::string_view text, std::span<const Edit> edits);

}  // namespace advisor::source
