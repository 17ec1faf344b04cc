#pragma once

#include <vector>

#include "embedded/collector.h"

namespace advisor::embedded {

/// Follows a shell script, or a command line that another host builds.
void read_shell(const Text& script, Collector& collector);

/// What it leaves to a script that sources it, as in `ShellState::values`.
Invocation::Values variables_after(const Text& script, Collector& collector);

/// Follows one command, given by its words. `input` is what it reads.
void read_command(const std::vector<Value>& words, const Value& input, Collector& collector);

/// The string that a shell makes of a script inside double quotes.
Value expand_quoted(const Text& script, Collector& collector);

}  // namespace advisor::embedded
