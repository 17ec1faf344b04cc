#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string_view>

#include "syntax/classify.h"
#include "syntax/parse.h"

namespace advisor::syntax {

/// Says in the author's terms why the grammar stopped at lexeme `mismatch`.
ParseError diagnose(std::string_view text, std::span<const Lexeme> lexemes, std::size_t mismatch, Release version);

/// The reserved word at or just before the mismatch that lets parsing go on if it is taken as a name.
std::optional<std::size_t> find_reserved_name(std::span<const Lexeme> lexemes, std::size_t mismatch);

/// A placeholder whose value could make the text at the mismatch valid.
std::optional<Range> find_shaping_placeholder(std::string_view text, std::span<const Lexeme> lexemes,
                                              std::size_t mismatch);

ParseError reserved_word_error(std::string_view word, Release version, Range range);
ParseError template_error(Range placeholder);

}  // namespace advisor::syntax
