#include "syntax/lexer.h"

#include <algorithm>
#include <array>
#include <cstddef>

#include "source/ascii.h"
#include "source/utf8.h"

namespace advisor::syntax {
namespace {

using source::is_digit;
using source::is_word;

constexpr std::size_t kNotFound = std::string_view::npos;

constexpr std::array<bool, 256> kInWord = [] {
  std::array<bool, 256> in_word{};
  for (int c = 0; c < 128; ++c) in_word[c] = is_word(static_cast<char>(c));
  return in_word;
}();

class Scanner {
 public:
  explicit Scanner(std::string_view text) : text_(text) {}

  std::vector<Token> run() {
    std::vector<Token> tokens;
    tokens.reserve(text_.size() / 4 + 1);
    while (position_ < text_.size()) {
      if (source::is_space(text_[position_])) {
        ++position_;
        continue;
      }
      const auto begin = static_cast<std::uint32_t>(position_);
      const TokenKind kind = scan();
      tokens.push_back({kind, {begin, static_cast<std::uint32_t>(position_)}});
    }
    return tokens;
  }

 private:
  char at(std::size_t index) const { return index < text_.size() ? text_[index] : '\0'; }

  TokenKind take(std::size_t end, TokenKind kind) {
    position_ = std::min(end, text_.size());
    return kind;
  }

  TokenKind scan() {
    const char c = text_[position_];
    if (is_word(c) || c == '$') return word_or_number();
    if (c == '\'' || c == '"') return string();
    if (c == '`') return quoted_name();
    if (c == '-' && at(position_ + 1) == '-') return take(line_end(), TokenKind::Comment);
    if (c == '/' && at(position_ + 1) == '*') return block_comment();
    return symbol();
  }

  std::size_t line_end() const {
    const auto ends_line = [](char c) { return c == '\n' || c == '\r'; };
    return static_cast<std::size_t>(std::find_if(text_.begin() + position_, text_.end(), ends_line) - text_.begin());
  }

  std::size_t digits_end(std::size_t index) const {
    while (is_digit(at(index))) ++index;
    return index;
  }

  std::size_t number_end() const {
    const std::size_t integer = digits_end(position_);
    std::size_t end = at(integer) == '.' ? digits_end(integer + 1) : integer;
    if (source::lower(at(end)) == 'e') {
      const std::size_t exponent = end + (at(end + 1) == '+' || at(end + 1) == '-' ? 2 : 1);
      if (is_digit(at(exponent))) end = digits_end(exponent);
    }
    const char suffix = source::lower(at(end));
    if (suffix == 'b' && source::lower(at(end + 1)) == 'd') return end + 2;
    const bool integer_suffix = end == integer && std::string_view("lsybkmg").find(suffix) != kNotFound;
    return suffix == 'd' || integer_suffix ? end + 1 : end;
  }

  /// The end of the placeholder that starts at `index`, or `index` if none does.
  std::size_t placeholder_end(std::size_t index) const {
    if (at(index) != '$' || at(index + 1) != '{') return index;
    std::size_t end = index + 2;
    while (end < text_.size() && text_[end] != '}' && text_[end] != '{' && !source::is_space(text_[end])) ++end;
    return at(end) == '}' ? end + 1 : index;
  }

  // A name may start with a digit, so the longer reading wins: 1e3 is a number and 1e is a name.
  TokenKind word_or_number() {
    const std::size_t number = is_digit(text_[position_]) ? number_end() : position_;
    const bool after_point = number > position_ && text_[number - 1] == '.' && placeholder_end(number) > number;
    std::size_t end = after_point ? number : position_;
    bool only_digits = true;
    while (true) {
      while (is_digit(at(end))) ++end;
      only_digits = only_digits && !is_word(at(end));
      while (end < text_.size() && kInWord[static_cast<unsigned char>(text_[end])]) ++end;
      const std::size_t after = placeholder_end(end);
      if (after == end) break;
      end = after;
    }
    if (end == position_) return dollar_word();
    if (number >= end) return take(number, TokenKind::Number);
    if (text_[position_] == '_') end = charset_end(end);
    return take(end, only_digits ? TokenKind::Placeholder : TokenKind::Word);
  }

  /// A character set such as _UTF-8 is one word, but only before its hexadecimal literal.
  std::size_t charset_end(std::size_t word_end) const {
    constexpr std::size_t kLongestCharset = 40;
    std::size_t end = word_end;
    while (end < position_ + kLongestCharset && (is_word(at(end)) || at(end) == '-' || at(end) == ':')) ++end;
    return at(end) == ' ' && at(end + 1) == '0' && source::lower(at(end + 2)) == 'x' ? end : word_end;
  }

  /// DESCRIBE's names for the parts of a collection.
  TokenKind dollar_word() {
    for (const std::string_view word : {"$elem$", "$key$", "$value$"}) {
      if (source::istarts_with(text_.substr(position_), word)) return take(position_ + word.size(), TokenKind::Word);
    }
    return take(position_ + 1, TokenKind::Invalid);
  }

  // Literals that touch, as in 'it''s', are one token.
  TokenKind string() {
    std::size_t end = position_;
    while (at(end) == '\'' || at(end) == '"') {
      const char quote = text_[end++];
      while (end < text_.size() && text_[end] != quote) end += text_[end] == '\\' ? 2 : 1;
      if (end >= text_.size()) return take(end, TokenKind::Unclosed);
      ++end;
    }
    return take(end, TokenKind::String);
  }

  TokenKind quoted_name() {
    std::size_t end = position_;
    while (at(end) == '`') {
      end = text_.find('`', end + 1);
      if (end == kNotFound) return take(end, TokenKind::Unclosed);
      ++end;
    }
    return take(end, TokenKind::QuotedName);
  }

  std::size_t nested_comment_end() const {
    int depth = 0;
    for (std::size_t i = position_; i + 1 < text_.size(); ++i) {
      if (text_[i] == '/' && text_[i + 1] == '*') {
        ++depth;
        ++i;
      } else if (text_[i] == '*' && text_[i + 1] == '/') {
        if (--depth == 0) return i + 2;
        ++i;
      }
    }
    return kNotFound;
  }

  // Comments nest in Hive. Where they do not pair up, as with a path like /data/*, the first */ is the end.
  TokenKind block_comment() {
    const TokenKind kind = at(position_ + 2) == '+' ? TokenKind::Hint : TokenKind::Comment;
    if (comments_pair_up_) {
      if (const std::size_t end = nested_comment_end(); end != kNotFound) return take(end, kind);
      comments_pair_up_ = false;
    }
    const std::size_t close = text_.find("*/", position_ + 2);
    return close == kNotFound ? take(close, TokenKind::Unclosed) : take(close + 2, kind);
  }

  TokenKind symbol() {
    const char c = text_[position_];
    const char next = at(position_ + 1);
    std::size_t size = 1;
    switch (c) {
      case '<':
        if (next == '=' || next == '>') size = next == '=' && at(position_ + 2) == '>' ? 3 : 2;
        break;
      case '>':
      case '=':
      case '!':
        if (next == '=') size = 2;
        break;
      case '|':
        if (next == '|') size = 2;
        break;
      default:
        if (std::string_view(",().*+-/%[]:;?&^~").find(c) != kNotFound) break;
        while ((static_cast<unsigned char>(at(position_ + size)) & 0xC0U) == 0x80U) ++size;
        return take(position_ + size, TokenKind::Invalid);
    }
    return take(position_ + size, TokenKind::Symbol);
  }

  std::string_view text_;
  std::size_t position_ = 0;
  bool comments_pair_up_ = true;
};

/// The value of `count` digits at the start of the text, or -1.
int digits_value(std::string_view text, std::size_t count, int base) {
  if (text.size() < count) return -1;
  int value = 0;
  for (const char c : text.substr(0, count)) {
    const std::size_t digit = std::string_view("0123456789abcdef", base).find(source::lower(c));
    if (digit == kNotFound) return -1;
    value = value * base + static_cast<int>(digit);
  }
  return value;
}

/// Appends what the escape stands for and returns its length, both without the backslash.
/// The escapes are those of BaseSemanticAnalyzer.unescapeSQLString in Hive 4.0.
std::size_t append_escape(std::string& out, std::string_view escape) {
  const char c = escape.front();
  if (const int code = c == 'u' ? digits_value(escape.substr(1), 4, 16) : -1; code >= 0) {
    out += source::utf8_of(code);
    return 5;
  }
  if (const int code = digits_value(escape, 3, 8); code >= 0 && code < 0x80) {
    out += static_cast<char>(code);
    return 3;
  }
  constexpr std::string_view kLetters = "0bnrtZ";
  constexpr std::string_view kMeanings{"\0\b\n\r\t\x1A", kLetters.size()};
  const std::size_t index = kLetters.find(c);
  if (c == '%' || c == '_') out += '\\';  // These stay escaped, for LIKE.
  out += index == kNotFound ? c : kMeanings[index];
  return 1;
}

}  // namespace

std::vector<Token> tokenize(std::string_view text) { return Scanner(text).run(); }

std::string unescape_string(std::string_view literal) {
  std::string value;
  value.reserve(literal.size() > 2 ? literal.size() - 2 : 0);
  char quote = '\0';
  for (std::size_t i = 0; i < literal.size(); ++i) {
    const char c = literal[i];
    if (quote == '\0') {
      if (c == '\'' || c == '"') quote = c;
    } else if (c == quote) {
      quote = '\0';
    } else if (c == '\\' && i + 1 < literal.size()) {
      i += append_escape(value, literal.substr(i + 1));
    } else {
      value += c;
    }
  }
  return value;
}

std::string normalize_name(std::string_view spelling) {
  const bool quoted = spelling.size() >= 2 && (spelling.front() == '`' || spelling.front() == '"');
  if (!quoted && spelling.find('$') == kNotFound) return source::lower(spelling);
  const char quote = quoted ? spelling.front() : '\0';
  std::string name(quoted ? spelling.substr(1, spelling.size() - 2) : spelling);
  std::size_t size = 0;
  bool in_placeholder = false;
  for (std::size_t i = 0; i < name.size(); ++i) {
    const char c = name[i];
    if (c == '$' && name[i + 1] == '{') in_placeholder = true;
    if (c == '}') in_placeholder = false;
    name[size++] = in_placeholder ? c : source::lower(c);
    if (quoted && c == quote) ++i;
  }
  name.resize(size);
  // One script writes `${db}` for the same table as another does `${hivevar:db}`.
  for (const std::string_view prefix : {"${hivevar:", "${hiveconf:"}) {
    for (std::size_t at = 0; (at = name.find(prefix, at)) != kNotFound;) name.erase(at += 2, prefix.size() - 2);
  }
  return name;
}

}  // namespace advisor::syntax
