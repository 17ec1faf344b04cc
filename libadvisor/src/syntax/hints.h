#pragma once

#include <string_view>
#include <vector>

#include "syntax/ast.h"

namespace advisor::syntax {

/// The hints in one `/*+ ... */` of a statement.
std::vector<Hint> read_hints(std::string_view statement, Range comment);

}  // namespace advisor::syntax
