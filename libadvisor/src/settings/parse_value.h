#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

// Values as Hadoop's Configuration and HiveConf read them. Each gives nothing for text that they would not take.
namespace advisor::settings {

/// Only `true` and `false` count, in any case.
std::optional<bool> parse_boolean(std::string_view text);

std::optional<std::int64_t> parse_long(std::string_view text);
std::optional<double> parse_float(std::string_view text);

/// A number of bytes with an optional unit, "kb" to "pb", in powers of 1,024 (HiveConf.multiplierFor, 3.1).
std::optional<std::int64_t> parse_size(std::string_view text);

}  // namespace advisor::settings
