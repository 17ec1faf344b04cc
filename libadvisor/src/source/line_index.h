#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "advisor/document.h"
#include "source/range.h"

namespace advisor::source {

inline constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";

/// Turns byte offsets into lines and columns. LF, CRLF and a lone CR end a line; a byte order mark takes no column.
class LineIndex {
 public:
  /// The text must outlive the index.
  explicit LineIndex(std::string_view text);

  Position position(std::uint32_t offset) const;
  advisor::Range range(Range bytes) const { return {position(bytes.begin), position(bytes.end)}; }

  std::uint32_t line_count() const { return static_cast<std::uint32_t>(line_starts_.size()); }
  /// The bytes of a line, counted from 1, without its ending.
  Range line(std::uint32_t number) const;

 private:
  std::uint32_t code_points_before(std::uint32_t offset) const;

  std::string_view text_;
  std::vector<std::uint32_t> line_starts_;
  std::vector<std::uint32_t> code_points_before_block_;  // Keeps a look-up cheap on one enormous line.
};

}  // namespace advisor::source
