#pragma once

#include <span>
#include <string>
#include <unordered_set>

#include "advisor/advisor.h"

// The findings that a project has decided to live with. These throw `Failure`.
namespace advisor::cli {

using Fingerprints = std::unordered_set<std::string>;

Fingerprints read_baseline(const std::string& path);

/// The fingerprints must outlive the options.
void apply_baseline(const Fingerprints& fingerprints, Options& options);

/// Records the findings of the reports, and returns how many. Entries for other files stay while those files exist.
std::size_t write_baseline(const std::string& path, std::span<const Report> reports);

}  // namespace advisor::cli
