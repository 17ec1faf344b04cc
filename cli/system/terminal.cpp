#include "system/terminal.h"

#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <system_error>

#include "advisor/render.h"
#include "system/failure.h"

namespace advisor::cli {

void print(std::string_view text) {
  if (std::fwrite(text.data(), 1, text.size(), stdout) != text.size() || std::fflush(stdout) != 0) {
    throw Failure("cannot write the report", std::generic_category().message(errno));
  }
}

void tell(std::string_view message) { std::fprintf(stderr, "hive-advisor: %s\n", printable(message).c_str()); }

bool wants_color(std::string_view choice) {
  if (choice != "auto") return choice == "always";
  const char* no_color = std::getenv("NO_COLOR");
  const char* terminal = std::getenv("TERM");
  return (!no_color || *no_color == '\0') && (!terminal || std::string_view(terminal) != "dumb") &&
         ::isatty(STDOUT_FILENO) != 0;
}

}  // namespace advisor::cli
