#include "project/patterns.h"

#include <fnmatch.h>

#include <algorithm>

namespace advisor::cli {
namespace {

/// Removes the first name of a path, and returns it.
std::string take_name(std::string_view& path) {
  std::string name(path.substr(0, path.find('/')));
  path.remove_prefix(std::min(name.size() + 1, path.size()));
  return name;
}

bool starts_like(std::string_view pattern, std::string_view path);

bool holds_like(std::string_view pattern, std::string_view path) {
  for (; !path.empty(); take_name(path)) {
    if (starts_like(pattern, path)) return true;
  }
  return false;
}

bool starts_like(std::string_view pattern, std::string_view path) {
  while (!pattern.empty()) {
    const std::string wanted = take_name(pattern);
    if (wanted == "**") return holds_like(pattern, path);
    if (wanted.empty() || wanted == ".") continue;
    if (path.empty() || ::fnmatch(wanted.c_str(), take_name(path).c_str(), 0) != 0) return false;
  }
  return true;
}

}  // namespace

bool matches(const std::vector<std::string>& patterns, std::string_view path) {
  return std::ranges::any_of(patterns, [&](std::string_view pattern) {
    const bool anchored = pattern.substr(0, pattern.size() - 1).find('/') != std::string_view::npos;
    return !pattern.empty() && (anchored ? starts_like(pattern, path) : holds_like(pattern, path));
  });
}

}  // namespace advisor::cli
