#pragma once

#include <string_view>

#include "syntax/ast_expr.h"

namespace advisor::rules {

inline constexpr std::string_view kHiveDate = "yyyy-MM-dd";
inline constexpr std::string_view kHiveTime = "yyyy-MM-dd HH:mm:ss";

bool is_date(std::string_view year, std::string_view month, std::string_view day);

/// Whether the pattern is one of those for a whole day that `shape_of` tells.
bool is_day_shape(std::string_view pattern);

/// The pattern in which a text spells a day or a month, as far as the expression shows it. Empty for anything else,
/// a DATE included.
std::string_view shape_of(const syntax::Expr& text);

}  // namespace advisor::rules
