#include "embedded/python_lexer.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <string>

#include "source/ascii.h"
#include "source/utf8.h"

namespace advisor::embedded {
namespace {

bool is_name_byte(char c) { return source::is_word(c) || (c & 0x80) != 0; }

std::string_view quote_at(std::string_view text, std::size_t at) {
  const bool tripled = at + 2 < text.size() && text[at + 1] == text[at] && text[at + 2] == text[at];
  return text.substr(at, tripled ? 3 : 1);
}

/// The offset after the string whose quote is at `at`, or zero if it is not closed.
std::size_t end_of_string(std::string_view text, std::size_t at) {
  const std::string_view quote = quote_at(text, at);
  for (at += quote.size(); at < text.size(); ++at) {
    if (text[at] == quote[0] && text.substr(at).starts_with(quote)) return at + quote.size();
    if (text[at] == '\n' && quote.size() == 1) break;
    if (text[at] == '\\') at += text.substr(at).starts_with("\\\r\n") ? 2 : 1;
  }
  return 0;
}

struct Escape {
  std::size_t length = 0;  // Zero if the backslash stands for itself.
  std::string meaning;
};

Escape escape_at(std::string_view rest) {
  constexpr std::string_view kLetters = "\\'\"abfnrtv";
  constexpr std::string_view kMeanings = "\\'\"\a\b\f\n\r\t\v";
  const char c = rest[1];
  if (c == '\n' || rest.starts_with("\\\r\n")) return {c == '\n' ? 2U : 3U, ""};
  if (const std::size_t index = kLetters.find(c); index != std::string_view::npos) return {2, {kMeanings[index]}};
  const bool octal = c >= '0' && c <= '7';
  const std::size_t most = octal ? 3 : c == 'x' ? 2 : c == 'u' ? 4 : c == 'U' ? 8 : 0;
  const std::string_view digits = rest.substr(octal ? 1 : 2, most);
  std::uint32_t code = 0;
  const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), code, octal ? 8 : 16);
  if (error != std::errc() || code == Text::kVariable) return {};
  return {static_cast<std::size_t>(end - rest.data()), source::utf8_of(code)};
}

}  // namespace

std::vector<PythonToken> tokenize_python(std::string_view file) {
  using Kind = PythonToken::Kind;
  std::vector<PythonToken> tokens;
  std::size_t line_start = 0;
  std::uint32_t indent = 0;
  int brackets = 0;
  for (std::size_t at = 0, end = 0; at < file.size(); at = end) {
    const char c = file[at];
    const bool line_open = !tokens.empty() && tokens.back().kind != Kind::LineEnd;
    Kind kind = Kind::Symbol;
    end = at + 1;
    if (c == '#' || c == '\\') {
      end = std::min(file.find('\n', at), file.size()) + (c == '\\' ? 1 : 0);
      continue;
    }
    if (c == '\n') line_start = end;
    if (source::is_space(c) && (c != '\n' || brackets > 0 || !line_open)) continue;
    if (c == '\n') {
      kind = Kind::LineEnd;
    } else if (is_name_byte(c)) {
      kind = source::is_digit(c) ? Kind::Number : Kind::Name;
      while (end < file.size() && (is_name_byte(file[end]) || (kind == Kind::Number && file[end] == '.'))) ++end;
    } else if (std::string_view("=!<>+-*/%|&^:").find(c) != std::string_view::npos) {
      if (end < file.size() && (file[end] == '=' || (c == '*' && file[end] == c))) ++end;
    }
    const std::size_t quote =
        kind == Kind::Name && end - at <= 2 && file.find_first_not_of("rRbBuUfF", at) >= end ? end : at;
    if (quote < file.size() && (file[quote] == '"' || file[quote] == '\'')) {
      const std::size_t closed = end_of_string(file, quote);
      kind = closed == 0 ? Kind::Symbol : Kind::String;
      end = closed != 0                         ? closed
            : quote_at(file, quote).size() == 3 ? file.size()
                                                : std::min(file.find('\n', at), file.size());
    }
    if (c == '(' || c == '[' || c == '{') ++brackets;
    if ((c == ')' || c == ']' || c == '}') && brackets > 0) --brackets;
    if (!line_open) indent = static_cast<std::uint32_t>(at - line_start);
    tokens.push_back({kind, {static_cast<std::uint32_t>(at), static_cast<std::uint32_t>(end)}, indent});
  }
  const auto size = static_cast<std::uint32_t>(file.size());
  tokens.push_back({Kind::LineEnd, {size, size}, 0});
  return tokens;
}

PythonString read_python_string(const Text& file, source::Range token) {
  const std::string_view text = file.str();
  const std::size_t opening = text.find_first_of("'\"", token.begin);
  const std::string prefix = source::lower(text.substr(token.begin, opening - token.begin));
  const std::string_view quote = quote_at(text.substr(0, token.end), opening);
  const std::string_view content = text.substr(0, token.end - quote.size());
  const bool raw = prefix.find('r') != std::string::npos;
  constexpr std::array kLayers{Quoting::PythonSingle, Quoting::PythonDouble, Quoting::PythonLongSingle,
                               Quoting::PythonLongDouble};
  const Quoting layer = raw ? Quoting::Verbatim : kLayers.at(quote.size() - 1 + (quote[0] == '"' ? 1 : 0));

  PythonString string{.formatted = prefix.find('f') != std::string::npos};
  for (std::size_t at = opening + quote.size(); at < content.size();) {
    const bool escapes = !raw && content[at] == '\\' && at + 1 < content.size();
    const Escape escape = escapes ? escape_at(content.substr(at)) : Escape();
    const std::size_t end =
        escape.length > 0 ? at + escape.length : std::min(content.find('\\', at + 1), content.size());
    if (escape.length > 0) {
      string.text.unescape(file, at, end, escape.meaning, layer);
    } else {
      string.text.copy(file, at, end, layer);
    }
    at = end;
  }
  return string;
}

}  // namespace advisor::embedded
