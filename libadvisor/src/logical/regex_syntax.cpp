#include "logical/regex_syntax.h"

#include <algorithm>

#include "source/ascii.h"

namespace advisor::logical {
namespace {

/// Quoted stretches, and the flag that allows comments, change what is a bracket.
bool has_other_syntax(std::string_view pattern) {
  for (std::size_t at = pattern.find("(?"); at != std::string_view::npos; at = pattern.find("(?", at + 1)) {
    const std::string_view rest = pattern.substr(at + 2);
    if (rest.substr(0, rest.find_first_not_of("idmsuxU-")).find('x') != std::string_view::npos) return true;
  }
  return source::holds_any(pattern, {"\\Q", "\\c"});
}

/// Another program may fill `{name}` or `{}`, and halve `{{`.
bool may_be_field(std::string_view braced) {
  const std::string_view name{braced.begin() + 1, std::find_if_not(braced.begin() + 1, braced.end(), source::is_word)};
  return braced.starts_with("{{") || braced.substr(1 + name.size()).starts_with('}');
}

/// Returns the fault, if any.
std::optional<std::string> scan(std::string_view pattern, int& captures) {
  int groups = 0;
  int classes = 0;
  bool repeatable = false;
  for (std::size_t at = 0; at < pattern.size(); ++at) {
    const char c = pattern[at];
    const auto skip = [&](char next) { at += pattern.substr(at + 1).starts_with(next) ? 1 : 0; };
    if (c == '\\') {
      if (++at == pattern.size()) return "it ends in a backslash";
      if (source::is_among("pPxNb", pattern[at])) skip('{');
    } else if (c == '[') {
      ++classes;
      skip('^');
      skip(']');  // It is a plain character there.
    } else if (classes > 0) {
      classes -= c == ']' ? 1 : 0;
    } else if (c == '(') {
      ++groups;
      const std::string_view rest = pattern.substr(at + 1);
      const bool named = rest.starts_with("?<") && rest.size() > 2 && source::is_letter(rest[2]);
      captures += named || !rest.starts_with('?') ? 1 : 0;
      skip('?');
    } else if (c == ')' && --groups < 0) {
      return "a `)` closes nothing";
    } else if (c == '{' && (at + 1 == pattern.size() || !source::is_digit(pattern[at + 1]))) {
      if (!may_be_field(pattern.substr(at))) return "a `{` starts no count";
    } else if (source::is_among("*+?", c) && !repeatable) {
      return std::string("a `") + c + "` has nothing to repeat";
    }
    repeatable = c != '(' && c != '|';
  }
  if (classes > 0) return "a `[` is never closed";
  return groups > 0 ? std::optional<std::string>("a `(` is never closed") : std::nullopt;
}

}  // namespace

std::optional<std::string> find_regex_fault(std::string_view pattern) {
  int captures = 0;
  return has_other_syntax(pattern) ? std::nullopt : scan(pattern, captures);
}

std::optional<std::string> find_replacement_fault(std::string_view replacement, std::optional<int> groups) {
  for (std::size_t at = 0; at < replacement.size(); ++at) {
    const char next = at + 1 < replacement.size() ? replacement[at + 1] : '\0';
    if (replacement[at] == '\\') {
      if (++at == replacement.size()) return "it ends in a backslash";
    } else if (replacement[at] == '$' && next != '{') {
      if (!source::is_digit(next)) return "a `$` has no group's number after it";
      if (groups && next - '0' > *groups) return std::string("there is no group ") + next;
    }
  }
  return std::nullopt;
}

std::optional<int> count_regex_groups(std::string_view pattern) {
  int captures = 0;
  return has_other_syntax(pattern) || scan(pattern, captures) ? std::nullopt : std::optional(captures);
}

}  // namespace advisor::logical
