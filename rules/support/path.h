#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace advisor::rules {

/// A directory as a script or a description names it.
struct Path {
  std::string authority;           ///< Such as "s3a://bucket"; empty for the default file system.
  bool absolute = false;           ///< A path that starts with a variable is not.
  std::vector<std::string> parts;  ///< With "." and ".." resolved as far as they can be.
};

Path parse_path(std::string_view text);

/// Whether it is a warehouse, or a database's folder in one, by the names that those usually have.
bool is_warehouse(const Path& path);

}  // namespace advisor::rules
