#include "manual.h"

#include <fmt/format.h>

#include <string_view>

#include "advisor/advisor.h"

namespace advisor::cli {
namespace {

/// Puts a backslash before each of the `special` characters.
std::string escaped(std::string_view text, std::string_view special) {
  std::string out;
  for (const char c : text) {
    if (special.find(c) != std::string_view::npos) out += '\\';
    out += c;
  }
  return out;
}

std::string roff(std::string_view text) { return escaped(text, "-"); }

std::string bash(const std::vector<CommandHelp>& commands) {
  std::string names;
  std::string cases;
  for (const CommandHelp& command : commands) {
    names += command.name + ' ';
    std::string flags;
    std::string words;
    for (const OptionHelp& option : command.options) {
      const std::string choices = fmt::format("{}", fmt::join(option.choices, " "));
      if (option.positional()) {
        words = choices;
        continue;
      }
      flags += option.name + ' ';
      if (!option.value.empty())
        cases += fmt::format("    {},{},*) words='{}' ;;\n", command.name, option.name, choices);
    }
    cases += fmt::format("    {0},*,-*) words='{1}--help' ;;\n    {0},*) words='{2}' ;;\n", command.name, flags, words);
  }
  return fmt::format(R"(_hive_advisor() {{
  local words='{}--help --version'
  ((COMP_CWORD == 1)) || case "${{COMP_WORDS[1]}},$3,$2" in
{}  esac
  mapfile -t COMPREPLY < <(compgen -W "$words" -- "$2")
}}
complete -o default -F _hive_advisor hive-advisor
)",
                     names, cases);
}

std::string zsh_word(std::string_view text) { return '"' + escaped(text, "\"$`") + '"'; }

std::string zsh(const std::vector<CommandHelp>& commands) {
  std::string names;
  std::string cases;
  for (const CommandHelp& command : commands) {
    names += "\n    " + zsh_word(command.name + ':' + command.description);
    cases += fmt::format("  {}) _arguments --help", command.name);
    for (const OptionHelp& option : command.options) {
      std::string word =
          option.positional() ? "*" : fmt::format("*{}[{}]", option.name, escaped(option.description, "[]:"));
      if (!option.value.empty()) {
        const std::string choices = fmt::format("({})", fmt::join(option.choices, " "));
        word += fmt::format(":{}:{}", option.value, option.takes_path() ? "_files" : choices);
      }
      cases += " \\\n    " + zsh_word(word);
    }
    cases += " ;;\n";
  }
  return fmt::format(R"(#compdef hive-advisor
if ((CURRENT == 2)); then
  local -a subcommands=({})
  _describe command subcommands
  return
fi
shift words
((CURRENT--))
case $words[1] in
{}esac
)",
                     names, cases);
}

std::string fish(const std::vector<CommandHelp>& commands) {
  std::string out;
  for (const CommandHelp& command : commands) {
    out += fmt::format("complete -c hive-advisor -n __fish_use_subcommand -f -a {} -d '{}'\n", command.name,
                       escaped(command.description, "'"));
    for (const OptionHelp& option : command.options) {
      if (option.positional() && option.choices.empty()) continue;
      out += fmt::format("complete -c hive-advisor -n '__fish_seen_subcommand_from {}'", command.name);
      if (!option.positional()) out += " -l " + option.name.substr(2);
      if (!option.value.empty()) out += option.takes_path() ? " -r" : " -x";
      if (!option.choices.empty()) out += fmt::format(" -a '{}'", fmt::join(option.choices, " "));
      out += fmt::format(" -d '{}'\n", escaped(option.description, "'"));
    }
  }
  return out;
}

}  // namespace

std::string man_page(const std::vector<CommandHelp>& commands) {
  std::string out = fmt::format(R"(.TH HIVE\-ADVISOR 1 "" "hive\-advisor {}"
.SH NAME
hive\-advisor \- query\-plan linter and advisor for Apache Hive
.SH SYNOPSIS
.B hive\-advisor
.I COMMAND
[\fIOPTION\fR...] [\fIPATH\fR...]
.SH DESCRIPTION
Predicts from HiveQL scripts and saved DESC FORMATTED output what Hive would do, says what will go wrong, and rewrites
the query. It needs no cluster, and executes nothing in a script.
.SH COMMANDS
)",
                                version());
  for (const CommandHelp& command : commands) {
    out += fmt::format(".SS {}\n{}.\n", roff(command.name), roff(command.description));
    for (const OptionHelp& option : command.options) {
      const std::string flag = option.positional() ? "" : fmt::format("\\fB{}\\fR ", roff(option.name));
      out += fmt::format(".TP\n{}\\fI{}\\fR\n\\&{}.\n", flag, option.value, roff(option.description));
    }
  }
  return out + R"(.SH EXIT STATUS
0 if clean, 1 for findings at or above \fB\-\-fail\-on\fR, 2 for bad usage, bad configuration, unreadable input or an
internal error.
.SH FILES
.I hive\-advisor.toml
is found by walking up from each script.
.SH ENVIRONMENT
.B NO_COLOR
turns colour off, unless \fB\-\-color\fR asks for it.
)";
}

std::string completions(const std::vector<CommandHelp>& commands, const std::string& shell) {
  if (shell == "zsh") return zsh(commands);
  return shell == "fish" ? fish(commands) : bash(commands);
}

}  // namespace advisor::cli
