#include "syntax/vocabulary.h"

#include <algorithm>
#include <string>

#include "source/ascii.h"
#include "syntax/lexer.h"

namespace advisor::syntax {

TokenType find_word(std::string_view text) {
  if (text.size() > Vocabulary::kLongestWord) return kNoToken;
  std::array<char, Vocabulary::kLongestWord> lowered{};
  for (std::size_t i = 0; i < text.size(); ++i) lowered[i] = source::lower(text[i]);
  return kVocabulary.find({lowered.data(), text.size()});
}

bool is_reserved(std::string_view word, Release version) { return kVocabulary[find_word(word)].reserved.has(version); }

std::string quote_name(std::string_view name, Release version) {
  const bool plain = !name.empty() && source::is_letter(name.front()) && std::ranges::all_of(name, source::is_word);
  if (plain && !is_reserved(name, version)) return std::string(name);
  std::string quoted = "`";
  for (const char c : name) quoted.append(c == '`' ? 2 : 1, c);
  return quoted + '`';
}

}  // namespace advisor::syntax
