#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "advisor/finding.h"
#include "source/line_index.h"

namespace advisor::report {

struct PatchLine {
  char sign = ' ';           ///< '-', '+' or ' '; '.' stands for lines that are left out.
  std::uint32_t number = 0;  ///< In the old text, but in the new one for an added line.
  std::string text;          ///< Printable.
};

/// The lines that a fix changes, shortened to what fits in a finding.
std::vector<PatchLine> preview(std::string_view text, const source::LineIndex& lines, const Fix& fix);

}  // namespace advisor::report
