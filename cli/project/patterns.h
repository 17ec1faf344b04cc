#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace advisor::cli {

/// Whether a path from the project root, or a folder that it lies in, matches any of the patterns.
///
/// As in .gitignore, a pattern without a slash matches a name at any depth, one with a slash starts at the root, and
/// `**` stands for any number of folders.
bool matches(const std::vector<std::string>& patterns, std::string_view path);

}  // namespace advisor::cli
