#pragma once

#include <span>
#include <string>
#include <vector>

#include "advisor/document.h"

// Syntax errors that are no slips: the script is run a statement at a time, or by a program that knows more than Hive.
namespace advisor::cli {

/// Whether every release stops at something in it that no mistake in typing explains.
bool has_foreign_syntax(const Document& script, const std::vector<std::string>& runner_commands);

/// The scripts whose only syntax errors are ones that many have, or those of saved SHOW CREATE TABLE output.
std::vector<std::string> find_common_errors(std::span<const Document> scripts,
                                            const std::vector<std::string>& runner_commands);

}  // namespace advisor::cli
