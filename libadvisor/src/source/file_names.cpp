#include <algorithm>
#include <array>

#include "advisor/input.h"
#include "source/ascii.h"

namespace advisor {

bool is_named_like_script(std::string_view path) noexcept {
  constexpr std::array<std::string_view, 8> kExtensions{".hql",  ".sql",    ".q",    ".ql",
                                                        ".hive", ".hiveql", ".hsql", ".ddl"};
  return std::ranges::any_of(kExtensions, [&](std::string_view each) {
    return path.size() >= each.size() && source::iequals(path.substr(path.size() - each.size()), each);
  });
}

}  // namespace advisor
