#include <csignal>
#include <exception>
#include <string>

#include "command_line.h"
#include "system/terminal.h"

int main(int count, char** words) {
  using namespace advisor::cli;
  std::signal(SIGXFSZ, SIG_IGN);  // A limit on file size is then a failed write, which is cleaned up and reported.
  try {
    return static_cast<int>(run_command_line(count, words));
  } catch (const Failure& failure) {
    tell(failure.what());
  } catch (const std::exception& error) {
    tell(std::string("internal error: ") + error.what());
  }
  return static_cast<int>(Exit::Trouble);
}
