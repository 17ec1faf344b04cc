#pragma once

#include <span>
#include <stdexcept>
#include <string>
#include <string_view>

namespace advisor::cli {

enum class Exit { Clean = 0, Findings = 1, Trouble = 2 };

/// Bad usage, bad configuration or unreadable input. The message is for the user.
class Failure : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
  Failure(const std::string& place, const std::string& cause) : std::runtime_error(place + ": " + cause) {}
};

/// "unknown rule 'x'; did you mean 'y'?"
std::string unknown(std::string_view what, std::string_view name, std::span<const std::string> known);

}  // namespace advisor::cli
