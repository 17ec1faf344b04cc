#include "syntax/hints.h"

#include <algorithm>
#include <cstdint>

#include "source/ascii.h"
#include "source/versions.h"
#include "syntax/lexer.h"

namespace advisor::syntax {
namespace {

constexpr Revision<std::string_view> kHints[] = {{kAlways, "mapjoin"},
                                                 {kAlways, "streamtable"},
                                                 {until(Release::V1_2), "hold_ddltime"},
                                                 {since(Release::V3_1), "semi"},
                                                 {since(Release::V4_0), "pkfk_join"}};

Range inside_of(std::string_view statement, Range comment) {
  return {static_cast<std::uint32_t>(statement.find('+', comment.begin) + 1), comment.end - 2};
}

/// Whether it is a list of words, each with a list of words in parentheses or without.
bool is_well_formed(std::string_view text) {
  bool wants_word = true;
  bool in_arguments = false;
  bool after_name = false;
  for (const Token& token : tokenize(text)) {
    if (token.kind == TokenKind::Comment) continue;
    const bool word = token.kind != TokenKind::Symbol;
    const std::string_view sign = token.text(text);
    if (word != wants_word || (!word && sign != "," && sign != (in_arguments ? ")" : after_name ? "(" : "")))
      return false;
    if (!word && sign != ",") in_arguments = !in_arguments;
    after_name = word && !in_arguments;
    wants_word = !word && sign != ")";
  }
  return !wants_word && !in_arguments;
}

}  // namespace

std::vector<Hint> read_hints(std::string_view statement, Range comment) {
  const Range inside = inside_of(statement, comment);
  const std::string_view text = inside.of(statement);
  std::vector<Hint> list;
  int depth = 0;
  for (const Token& part : tokenize(text)) {
    const std::string_view word = part.text(text);
    const Range range{inside.begin + part.range.begin, inside.begin + part.range.end};
    if (part.kind == TokenKind::Comment || word == ",") continue;
    if (part.kind == TokenKind::Symbol) {
      depth += static_cast<int>(word == "(") - static_cast<int>(word == ")");
    } else if (depth <= 0 || list.empty()) {
      list.push_back({.name = normalize_name(word), .range = range});
    } else {
      list.back().arguments.push_back(normalize_name(word));
    }
    if (!list.empty()) list.back().range.end = range.end;
  }
  return list;
}

std::optional<ParseError> check_hints(std::string_view statement, Range comment, Release version) {
  const std::string_view text = inside_of(statement, comment).of(statement);
  if (text.find_first_of("${%") != std::string_view::npos) return std::nullopt;
  for (const Hint& hint : read_hints(statement, comment)) {
    const auto* const known = std::ranges::find(kHints, hint.name, &Revision<std::string_view>::value);
    if (known != std::end(kHints) && known->versions.has(version)) continue;
    return ParseError{.range = hint.range,
                      .message = "Hive " + std::string(to_string(version)) + " has no hint " + source::upper(hint.name),
                      .help = "remove it: Hive does not pass over a hint that it does not know",
                      .slip = ParseError::Slip::Typing};
  }
  if (is_well_formed(text)) return std::nullopt;
  return ParseError{.range = comment,
                    .message = "Hive cannot read this hint",
                    .help = "write it as in /*+ MAPJOIN(a, b), STREAMTABLE(c) */, with the tables' aliases",
                    .slip = ParseError::Slip::Typing};
}

}  // namespace advisor::syntax
