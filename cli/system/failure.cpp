#include "system/failure.h"

#include <fmt/format.h>

#include "advisor/advisor.h"

namespace advisor::cli {

std::string unknown(std::string_view what, std::string_view name, std::span<const std::string> known) {
  constexpr std::size_t kMostListed = 8;
  const std::string message = fmt::format("unknown {} '{}'", what, name);
  if (const auto nearest = suggest(name, known)) return fmt::format("{}; did you mean '{}'?", message, *nearest);
  return known.size() > kMostListed ? message : fmt::format("{}; expected one of {}", message, fmt::join(known, ", "));
}

}  // namespace advisor::cli
