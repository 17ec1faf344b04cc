#include "testing/test_data.h"

#include <fstream>
#include <sstream>
#include <stdexcept>

namespace advisor::testing {

std::filesystem::path test_data(const std::string& name) { return ADVISOR_SOURCE_DIR "/testdata/" + name; }

std::string read_file(const std::filesystem::path& path) {
  const std::ifstream file(path, std::ios::binary);
  if (!file) throw std::runtime_error("cannot read " + path.string());
  return (std::ostringstream() << file.rdbuf()).str();
}

}  // namespace advisor::testing
