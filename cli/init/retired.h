#pragma once

#include <set>
#include <span>
#include <string>
#include <vector>

#include "advisor/document.h"

namespace advisor::cli {

/// The scripts that are kept only for the record. The name of the file or of a folder must say so, and the script must
/// bear it out: no release runs it, and its name is not among those that launchers mention.
std::vector<std::string> find_retired(std::span<const Document> scripts, const std::set<std::string>& launched,
                                      const std::vector<std::string>& runner_commands);

/// The names of files, in lower case and without their folders, that a text in lower case mentions as scripts.
std::set<std::string> scripts_mentioned_in(const std::string& text);

}  // namespace advisor::cli
