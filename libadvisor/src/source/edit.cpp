#include "source/edit.h"

namespace advisor::source {

std::string apply_edits(std::string_view text, std::span<const Edit> edits) {
  std::string result;
  std::uint32_t copied = 0;
  for (const Edit& edit : edits) {
    result += Range{copied, edit.range.begin}.of(text);
    result += edit.text;
    copied = edit.range.end;
  }
  result += text.substr(copied);
  return result;
}

}  // namespace advisor::source
