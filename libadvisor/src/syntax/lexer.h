#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "source/range.h"
#include "source/versions.h"

namespace advisor::syntax {

enum class TokenKind : std::uint8_t {
  Word,         ///< A keyword or an unquoted name, perhaps with placeholders glued in.
  QuotedName,   ///< In backticks.
  String,       ///< In single or double quotes.
  Number,       ///< With any suffix.
  Placeholder,  ///< `${x}`, alone or glued to digits and other placeholders only.
  Symbol,       ///< An operator or punctuation.
  Hint,         ///< A whole `/*+ ... */`.
  Comment,      ///< `-- ...` without its line break, or `/* ... */`.
  Unclosed,     ///< A string, quoted name or comment that runs to the end of the text.
  Invalid,      ///< One character that HiveQL has no use for.
};

struct Token {
  TokenKind kind = TokenKind::Invalid;
  source::Range range{};

  [[nodiscard]] std::string_view text(std::string_view whole) const {
    return whole.substr(range.begin, range.end - range.begin);
  }
};

/// Cuts any bytes into tokens; only white space lies between them.
std::vector<Token> tokenize(std::string_view text);

/// The value of a String token, with Hive's escapes resolved.
std::string unescape_string(std::string_view literal);

/// The name that a Word or QuotedName token stands for: unquoted, and lower-cased outside
/// placeholders.
std::string normalize_name(std::string_view spelling);

/// Whether a name or string holds a `${...}` whose value is unknown.
inline bool has_placeholder(std::string_view text) { return text.find("${") != std::string_view::npos; }

/// Whether a name in backquotes is more likely a regular expression for columns.
inline bool looks_like_pattern(std::string_view name) {
  return name.size() > 1 && name.find_first_of("*+?|") != std::string_view::npos;
}

/// Whether this version refuses the word, in any case, as an unquoted name.
bool is_reserved(std::string_view word, Release version);

/// The name as it must be written for this version: in backticks only where it needs them.
std::string quote_name(std::string_view name, Release version);

}  // namespace advisor::syntax
