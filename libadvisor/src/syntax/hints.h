#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "syntax/ast.h"
#include "syntax/parse.h"

namespace advisor::syntax {

/// The hints in one `/*+ ... */` of a statement.
std::vector<Hint> read_hints(std::string_view statement, Range comment);

/// The error to give if the release's parser of hints refuses the comment.
std::optional<ParseError> check_hints(std::string_view statement, Range comment, Release version);

}  // namespace advisor::syntax
