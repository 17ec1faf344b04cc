#include "script/launcher.h"

#include <cstdint>
#include <initializer_list>

#include "source/ascii.h"

namespace advisor::script {
namespace {

/// The first of the programs that the comment names with an option after it.
std::optional<source::Range> invoked(std::string_view file, source::Range comment,
                                     std::initializer_list<std::string_view> programs) {
  const std::string_view text = comment.of(file);
  for (const std::string_view program : programs) {
    const std::size_t at = text.find(program);
    if (at == std::string_view::npos || (at > 0 && source::is_word(text[at - 1]))) continue;
    const std::string_view rest = text.substr(at + program.size());
    if (!rest.starts_with(' ') || !(source::trim(rest).starts_with('-') || source::trim(rest) == "\\")) continue;
    const auto begin = comment.begin + static_cast<std::uint32_t>(at);
    return source::Range{begin, begin + static_cast<std::uint32_t>(program.size())};
  }
  return std::nullopt;
}

}  // namespace

std::optional<source::Range> foreign_launcher(std::string_view file, std::span<const source::Range> comments) {
  std::optional<source::Range> found;
  for (const source::Range comment : comments) {
    if (invoked(file, comment, {"hive", "beeline"})) return std::nullopt;
    if (!found) found = invoked(file, comment, {"spark-sql", "spark2-sql", "spark3-sql", "impala-shell"});
  }
  return found;
}

}  // namespace advisor::script
