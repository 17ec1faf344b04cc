#include "rules/support/path.h"

#include <algorithm>

#include "source/ascii.h"

namespace advisor::rules {

Path parse_path(std::string_view text) {
  Path path;
  text = source::trim(text);
  if (const std::size_t scheme = text.find("://"); scheme != std::string_view::npos) {
    const std::size_t end = std::min(text.find('/', scheme + 3), text.size());
    if (end > scheme + 3) path.authority = text.substr(0, end);
    text.remove_prefix(end);
    path.absolute = true;
  } else if (text.starts_with("file:/") || text.starts_with("hdfs:/")) {
    text.remove_prefix(text.find('/'));
  }
  path.absolute = path.absolute || text.starts_with('/');
  for (const std::string_view part : source::split(text, '/')) {
    if (part == ".." && !path.parts.empty() && path.parts.back() != "..") {
      path.parts.pop_back();
    } else if (!part.empty() && part != ".") {
      path.parts.emplace_back(part);
    }
  }
  return path;
}

bool is_warehouse(const Path& path) {
  if (path.parts.empty()) return false;
  const std::string& last = path.parts.back();
  return last == "warehouse" || last.ends_with(".db") || (last == "hive" && path.parts.front() == "warehouse");
}

}  // namespace advisor::rules
