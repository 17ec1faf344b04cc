#include "syntax/hints.h"

#include <cstdint>

#include "syntax/lexer.h"

namespace advisor::syntax {

std::vector<Hint> read_hints(std::string_view statement, Range comment) {
  const Range inside{static_cast<std::uint32_t>(statement.find('+', comment.begin) + 1), comment.end - 2};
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

}  // namespace advisor::syntax
