#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

namespace advisor::report {

/// An item of either sequence: removed if it has only an old place, added if it has only a new one.
struct Aligned {
  std::optional<std::size_t> before;
  std::optional<std::size_t> after;

  bool kept() const { return before && after; }
};

/// Both sequences in order, with their equal items paired. Removals come before the additions that replace them.
std::vector<Aligned> align(std::span<const std::string_view> before, std::span<const std::string_view> after);

}  // namespace advisor::report
