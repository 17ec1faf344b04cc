#pragma once

#include <filesystem>
#include <string>

namespace advisor::testing {

/// Where a file or folder of `testdata` is.
std::filesystem::path test_data(const std::string& name);

/// Throws if the file cannot be read.
std::string read_file(const std::filesystem::path& path);

}  // namespace advisor::testing
