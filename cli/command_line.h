#pragma once

#include "system/failure.h"

namespace advisor::cli {

/// Reads the arguments and runs the command that they name. Throws `Failure`.
Exit run_command_line(int count, char** words);

}  // namespace advisor::cli
