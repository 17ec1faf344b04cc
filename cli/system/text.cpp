#include "system/text.h"

#include <algorithm>
#include <cctype>
#include <iterator>
#include <sstream>

namespace advisor::cli {

std::string in_lower_case(std::string text) {
  std::ranges::transform(text, text.begin(), [](unsigned char c) { return static_cast<char>(std::tolower(c)); });
  return text;
}

bool has_any(const std::string& text, std::initializer_list<std::string_view> words) {
  return std::ranges::any_of(words, [&](std::string_view word) { return text.find(word) != std::string::npos; });
}

std::vector<std::string> words_of(std::string text) {
  std::ranges::replace_if(text, [](unsigned char c) { return std::isalnum(c) == 0 && c != '_'; }, ' ');
  std::istringstream words(text);
  return {std::istream_iterator<std::string>(words), {}};
}

bool has_word(const std::string& text, std::initializer_list<std::string_view> words) {
  std::string spaced = ' ' + text + ' ';
  std::ranges::replace_if(spaced, [](char c) { return c < 'a' || c > 'z'; }, ' ');
  return std::ranges::any_of(words,
                             [&](std::string_view word) { return has_any(spaced, {' ' + std::string(word) + ' '}); });
}

bool is_one_of(std::string_view word, std::initializer_list<std::string_view> words) {
  return std::ranges::find(words, word) != words.end();
}

}  // namespace advisor::cli
