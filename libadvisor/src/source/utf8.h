#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace advisor::source {

/// Empty for a number that is no code point.
std::string utf8_of(std::uint32_t code_point);
std::uint32_t count_code_points(std::string_view text);

}  // namespace advisor::source
