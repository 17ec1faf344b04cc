#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace advisor::logical {

/// Why Java cannot compile the regular expression, as far as its brackets and repetitions tell: "a `(` is never
/// closed".
std::optional<std::string> find_regex_fault(std::string_view pattern);

/// Why Java cannot put the replacement in, given the groups of the regular expression if they are known.
std::optional<std::string> find_replacement_fault(std::string_view replacement, std::optional<int> groups);

/// The groups that capture, if it is valid and they can be told.
std::optional<int> count_regex_groups(std::string_view pattern);

}  // namespace advisor::logical
