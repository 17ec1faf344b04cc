#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "logical/expr.h"

namespace advisor::logical {

/// The value of a call whose arguments are all literals; null if the function is not one that is computed here.
ExprPtr evaluate(const Expr& call);

/// The days since 1970 of a text that starts with yyyy-MM-dd.
std::optional<std::int64_t> parse_date(std::string_view text);

}  // namespace advisor::logical
