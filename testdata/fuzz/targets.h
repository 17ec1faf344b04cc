#pragma once

#include <stdexcept>
#include <string>
#include <string_view>

// Each target takes any bytes, and throws if the product breaks a promise on them.
namespace advisor::fuzz {

// For these two, the first byte chooses the version, engine and client, and the rest is the script.
void script(std::string_view input);
void check(std::string_view input);

/// Saved DESC FORMATTED output.
void descriptions(std::string_view input);

/// An editor's messages, one to a line.
void editor(std::string_view input);

inline void require(bool holds, std::string_view promise) {
  if (!holds) throw std::logic_error(std::string(promise));
}

}  // namespace advisor::fuzz
