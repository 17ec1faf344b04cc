#pragma once

#include <string>
#include <string_view>

namespace advisor::embedded {

bool is_named_like_secret(std::string_view name);

/// The text with `*` for each ASCII character of a value that follows such a name and `=`, or Beeline's `-p`.
std::string mask_secrets(std::string_view text);

}  // namespace advisor::embedded
