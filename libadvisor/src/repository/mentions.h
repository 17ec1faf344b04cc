#pragma once

#include <set>
#include <string>

#include "repository/repository.h"
#include "repository/word_set.h"

// Which files bear on a table or a word, by a scan for its name.
namespace advisor::repository {

/// The names of the tables, and of the configured variables that hold one.
WordSet words_for(const Repository& repository, const std::set<std::string>& tables);

/// The files that hold the name of one of the tables, or are given it by a launcher or the configuration.
Files files_naming(const Repository& repository, const std::set<std::string>& tables);

/// A shell or Python file in the script's folder that replaces just that word, by `sed` or `replace`. Null if none
/// does.
const Document* program_replacing(const Repository& repository, std::string_view script, std::string_view word);

}  // namespace advisor::repository
