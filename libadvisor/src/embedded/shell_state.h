#pragma once

#include <map>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "embedded/collector.h"
#include "embedded/shell_commands.h"

namespace advisor::embedded {

/// What the parts of one shell script share, and the built-in commands that change it.
struct ShellState {
  explicit ShellState(Collector& found);

  void assign(const std::string& name, Value value);
  /// A variable or an argument. The result has its name.
  Value look_up(std::string_view name) const;
  /// Returns whether the command is one of the shell's own that sets variables.
  bool run_builtin(std::span<const Value> words, const Value& input);
  /// The variables, with the value of each that is one word. An exported one is there as `env:name` too.
  Invocation::Values values() const;

  Collector& collector;
  Programs programs;
  Variables variables;
  std::set<std::string> exported;
  std::map<std::string, Text> functions;
  std::set<std::string> called;
  std::set<std::string> running;
  std::vector<Value> arguments;  ///< Of the function that runs.

 private:
  void take_sourced(const Value& path);
  Value sourced_value(const std::string& name) const;
  Invocation::Values environment() const;

  std::vector<const Invocation::Values*> sourced_;  // They count where the script has set nothing.
};

}  // namespace advisor::embedded
