#pragma once

#include <string_view>

namespace advisor::cli {

/// Writes a report to standard output. Throws `Failure` if it cannot.
void print(std::string_view text);

/// Writes one line to standard error, with the program's name before it.
void tell(std::string_view message);

/// What `--color` comes to: "always", "never", or "auto", which honours NO_COLOR.
bool wants_color(std::string_view choice);

}  // namespace advisor::cli
