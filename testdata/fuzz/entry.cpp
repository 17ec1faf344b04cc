// What libFuzzer calls. It is compiled once for each target.
#include <cerrno>
#include <cstddef>
#include <cstdint>

#include "targets.h"

// NOLINTBEGIN(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  advisor::fuzz::FUZZ_TARGET({reinterpret_cast<const char*>(data), size});
  return 0;
}

/// The linker sends the command's calls of `open` here, so that a made-up `source` reads no file.
extern "C" int __wrap_open(const char* /*path*/, int /*flags*/, ...) {
  errno = EACCES;
  return -1;
}
// NOLINTEND(readability-identifier-naming)
