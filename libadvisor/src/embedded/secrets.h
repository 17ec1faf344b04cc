#pragma once

#include <string>
#include <string_view>

namespace advisor::embedded {

bool is_named_like_secret(std::string_view name);

/// The text with `*` for each ASCII character of a value that follows such a name and `=`, or the `-p` of Beeline or
/// `sshpass`, and of a URL's password.
std::string mask_secrets(std::string_view text);

}  // namespace advisor::embedded
