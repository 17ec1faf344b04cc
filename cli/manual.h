#pragma once

#include <string>
#include <vector>

// The man page and the shell completions, made from the same definitions as --help.
namespace advisor::cli {

struct OptionHelp {
  std::string name;   ///< "--engine", or "PATH" for a positional argument.
  std::string value;  ///< What --help calls its value; empty for a flag.
  std::string description;
  std::vector<std::string> choices;

  bool positional() const { return !name.starts_with('-'); }
  bool takes_path() const { return value == "FILE" || value == "PATH"; }
};

struct CommandHelp {
  std::string name;
  std::string description;
  std::vector<OptionHelp> options;
};

std::string man_page(const std::vector<CommandHelp>& commands);

/// For "bash", "zsh" or "fish".
std::string completions(const std::vector<CommandHelp>& commands, const std::string& shell);

}  // namespace advisor::cli
