#pragma once

#include <string>
#include <vector>

#include "advisor/options.h"

namespace advisor::cli {

/// The properties of a hive-site.xml. Throws `Failure`.
std::vector<Setting> read_hive_site(const std::string& path);

}  // namespace advisor::cli
