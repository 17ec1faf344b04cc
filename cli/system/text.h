#pragma once

#include <initializer_list>
#include <string>
#include <string_view>
#include <vector>

namespace advisor::cli {

std::string in_lower_case(std::string text);
bool has_any(const std::string& text, std::initializer_list<std::string_view> words);
/// Its runs of letters, digits and `_`.
std::vector<std::string> words_of(std::string text);
/// Whether a run of letters in the text, which is in lower case, is one of the words.
bool has_word(const std::string& text, std::initializer_list<std::string_view> words);

bool is_one_of(std::string_view word, std::initializer_list<std::string_view> words);

}  // namespace advisor::cli
