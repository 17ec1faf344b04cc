#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "advisor/target.h"

namespace advisor::settings {

/// One key of HiveConf, as recorded from the release.
struct Definition {
  std::string_view key;
  std::string_view type;  ///< boolean, int, long, float, string, size or time.
  std::string_view default_value;
  std::string_view choices;  ///< Separated by commas, in lower case; empty if any value passes.
};

/// Looks under both of the names that Hadoop has for some keys. Null if the version has neither.
const Definition* find_definition(HiveVersion version, std::string_view key);

std::vector<std::string> all_keys(HiveVersion version);

/// Hadoop 2's name for a key that it renamed; any other key as it is.
std::string_view canonical_key(std::string_view key);

}  // namespace advisor::settings
