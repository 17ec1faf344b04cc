#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "source/versions.h"

namespace advisor::settings {

/// One key of HiveConf, as recorded from the release.
struct Definition {
  std::string_view key;
  std::string_view type;  ///< boolean, int, long, float, string, size or time.
  std::string_view default_value;
  std::string_view choices;  ///< Separated by commas, in lower case; empty if any value passes.
};

/// Looks under both of the names that Hadoop has for some keys. Null if the version has neither.
const Definition* find_definition(Release version, std::string_view key);

/// The same, under what the target's distribution adds or changes.
const Definition* find_definition(const Target& target, std::string_view key);
/// Only the latter.
const Definition* find_definition(Distribution distribution, std::string_view key);

std::vector<std::string> all_keys(const Target& target);
/// Those of Hadoop and Tez that scripts often set. HiveConf has a few of them too.
std::vector<std::string> hadoop_keys();

/// `Definition::choices`, or the words that mean something where any text passes.
std::string_view choices_of(const Definition& definition);
/// The same for any key, with "true,false" for a flag.
std::string_view values_of(const Target& target, std::string_view key);

/// Whether a key is among patterns of which each is a key, or the start of keys and a `*`.
bool is_among(std::span<const std::string> patterns, std::string_view key);

/// Hadoop 2's name for a key that it renamed; any other key as it is.
std::string_view canonical_key(std::string_view key);

}  // namespace advisor::settings
