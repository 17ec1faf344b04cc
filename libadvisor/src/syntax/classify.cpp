#include "syntax/classify.h"

#include <cstddef>

#include "source/ascii.h"
#include "source/versions.h"

namespace advisor::syntax {
namespace {

/// `struct` and `uniontype` before a bracket are the names of functions.
constexpr Versions kTypesNameFunctions = until(Release::V0_9);
/// The condition of a CHECK constraint needs no brackets.
constexpr Versions kBareCheckConditions = only(Release::V3_1);
/// The keys of SORT, CLUSTER, DISTRIBUTE and PARTITION BY may stand in brackets.
constexpr Versions kBracketedKeyLists = since(Release::V1_2);
/// `1 day` is an interval, without the keyword.
constexpr Versions kBareIntervals = since(Release::V2_3);
/// There may be space between the `/*` and the `+` of a hint.
constexpr Versions kSpacedHints = until(Release::V2_1);

/// The one spelling that the grammar knows of several that mean the same.
TokenType canonical(TokenType word) {
  switch (word) {
      // clang-format off
    case "!"_t: return "not"_t;
    case "=="_t: return "="_t;
    case "!="_t: return "<>"_t;
    case "regexp"_t: return "rlike"_t;
    case "minus"_t: return "except"_t;
    case "integer"_t: return "int"_t;
    case "dec"_t: case "numeric"_t: return "decimal"_t;
    case "enabled"_t: return "enable"_t;
    case "disabled"_t: return "disable"_t;
    case "years"_t: return "year"_t;
    case "months"_t: return "month"_t;
    case "weeks"_t: return "week"_t;
    case "days"_t: return "day"_t;
    case "hours"_t: return "hour"_t;
    case "minutes"_t: return "minute"_t;
    case "seconds"_t: return "second"_t;
    default: return word;
      // clang-format on
  }
}

TokenType number_type(std::string_view number) {
  const char last = source::lower(number.back());
  if (!source::is_letter(last)) return "NUMBER"_t;
  return last == 'b' || last == 'k' || last == 'm' || last == 'g' ? "BYTE_COUNT"_t : "SUFFIXED_NUMBER"_t;
}

bool is_hexadecimal(std::string_view word) {
  return word.size() > 2 && word[0] == '0' && source::lower(word[1]) == 'x' &&
         word.find_first_not_of("0123456789abcdefABCDEF", 2) == std::string_view::npos;
}

Lexeme type_alone(std::string_view text, const Token& token, const ParseOptions& options) {
  const std::string_view spelling = token.text(text);
  const auto of_class = [&](TokenType type) { return Lexeme{type, kNoToken, token.range}; };
  switch (token.kind) {
    case TokenKind::Word:
    case TokenKind::Symbol: {
      const TokenType word = find_word(spelling);
      const Word& entry = kVocabulary[word];
      if ((entry.keyword | entry.reserved).has(options.version)) return {canonical(word), word, token.range};
      if (spelling.front() == '_') return of_class("CHARSET"_t);
      if (is_hexadecimal(spelling)) return of_class("INVALID"_t);
      return of_class(token.kind == TokenKind::Word ? "NAME"_t : "INVALID"_t);
    }
    case TokenKind::QuotedName:
      return of_class(spelling.size() > 2 ? "NAME"_t : "INVALID"_t);
    case TokenKind::String:
      if (!options.double_quoted_names || spelling.front() != '"') return of_class("STRING"_t);
      return of_class(spelling.size() > 2 ? "NAME"_t : "INVALID"_t);
    case TokenKind::Number:
      return of_class(number_type(spelling));
    case TokenKind::Placeholder:
      return of_class("PLACEHOLDER"_t);
    case TokenKind::Hint:
    case TokenKind::Comment:
      return of_class("HINT"_t);
    default:
      return of_class("INVALID"_t);
  }
}

/// Retypes tokens from left to right, so those before the current one have their final types.
class Disambiguator {
 public:
  Disambiguator(std::string_view text, std::vector<Lexeme>& lexemes, const ParseOptions& options)
      : text_(text), lexemes_(lexemes), version_(options.version) {}

  void run() {
    for (index_ = 0; index_ < lexemes_.size(); ++index_) lexemes_[index_].type = decide(lexemes_[index_].type);
  }

 private:
  /// Before the first token the index wraps around, so it is out of range too.
  TokenType type_at(std::size_t index) const { return index < lexemes_.size() ? lexemes_[index].type : kNoToken; }
  TokenType before(std::size_t distance = 1) const { return type_at(index_ - distance); }
  TokenType after(std::size_t distance = 1) const { return type_at(index_ + distance); }

  TokenType keyword_if(bool condition) const {
    const Lexeme& lexeme = lexemes_[index_];
    return condition || kVocabulary[lexeme.word].reserved.has(version_) ? lexeme.type : "NAME"_t;
  }

  TokenType decide(TokenType type) {
    switch (type) {
      case "("_t:
        open_.push_back(index_);
        return opening_type();
      case ")"_t:
        close();
        return type;
      case ","_t:
        return after() == "lateral"_t ? "LATERAL_COMMA"_t : type;
      case "not"_t:
        return after() == "enforced"_t && is_any(type_at(0), "create"_t, "alter"_t) ? "NOT_ENFORCED"_t : type;
      case "CHARSET"_t:
        return after() == "INVALID"_t && is_hexadecimal(lexemes_[index_ + 1].range.of(text_)) ? type : "INVALID"_t;
      case "INVALID"_t:
        return before() == "CHARSET"_t ? "NAME"_t : type;
      case "textfile"_t:  // Keywords of Hive 0.9.
      case "sequencefile"_t:
      case "rcfile"_t:
        return before() == "fileformat"_t || (before() == "as"_t && before(2) == "stored"_t) ? "NAME"_t : type;
      case "struct"_t:
      case "uniontype"_t:
        return after() == "("_t && kTypesNameFunctions.has(version_) ? "FUNCTION_NAME"_t : type;
      case "sort"_t:
      case "cluster"_t:
      case "distribute"_t:
        return keyword_if(after() == "by"_t);
      case "limit"_t:
        return keyword_if(is_any(after(), "NUMBER"_t, "PLACEHOLDER"_t));
      case "within"_t:
        return keyword_if(after() == "group"_t && after(2) == "("_t);
      case "ignore"_t:
      case "respect"_t:
        if (after() == "nulls"_t && after(2) == "over"_t) return "NULL_TREATMENT"_t;
        return keyword_if(is_any(after(), "nulls"_t, "protection"_t));
      case "trim"_t:
        return keyword_if(after() == "("_t && before() != "."_t);
      case "check"_t:
        return keyword_if(after() == "("_t ? is_any(type_at(0), "create"_t, "alter"_t, "explain"_t)
                                           : kBareCheckConditions.has(version_) && follows_column_type());
      case "year"_t:
      case "month"_t:
      case "day"_t:
      case "hour"_t:
      case "minute"_t:
      case "second"_t:
        return follows_interval_amount() ? "UNIT"_t : type;
      case "map"_t:
        if (after() == "keys"_t && after(2) == "terminated"_t) return "MAP_KEYS"_t;
        return after() == "("_t && !is_any(before(), "NAME"_t, ")"_t) ? "FUNCTION_NAME"_t : type;
      default:
        if (before() == "as"_t && before(2) == "stored"_t && is_keyword(type))
          return keyword_if(is_any(type, "inputformat"_t, "directories"_t));
        return after() == "("_t && is_reserved_function(type) ? "FUNCTION_NAME"_t : type;
    }
  }

  static bool is_reserved_function(TokenType type) {
    return is_any(type, "if"_t, "array"_t, "grouping"_t, "current_date"_t, "current_timestamp"_t, "date"_t,
                  "timestamp"_t, "boolean"_t, "binary"_t, "smallint"_t, "int"_t, "bigint"_t, "float"_t, "real"_t,
                  "double"_t);
  }

  bool follows_column_type() const {
    return is_any(before(), "tinyint"_t, "smallint"_t, "int"_t, "bigint"_t, "float"_t, "double"_t, "boolean"_t,
                  "string"_t, "date"_t, "timestamp"_t) ||
           before(2) == "constraint"_t;
  }

  /// Whether a `(` after this token holds arguments.
  static bool takes_arguments(TokenType type) {
    if (is_any(type, "NAME"_t, "FUNCTION_NAME"_t, "cast"_t, "floor"_t, "values"_t, "transform"_t)) return true;
    return is_keyword(type) && !kVocabulary[type].reserved.has(kLatestRelease);
  }

  /// Whether the name at `index` is that of a table or view which a query follows.
  bool names_target(std::size_t index) const {
    if (type_at(index - 1) == "."_t) index -= 2;
    return is_any(type_at(index - 1), "into"_t, "table"_t) || (type_at(index - 1) == "view"_t && index == 2);
  }

  TokenType opening_type() const {
    // Hive reads these parentheses as enclosing the whole list, so DISTRIBUTE BY (a) + 1 is an error.
    if (before() == "by"_t && kBracketedKeyLists.has(version_) &&
        is_any(before(2), "sort"_t, "cluster"_t, "distribute"_t, "partition"_t)) {
      return "LIST_OPEN"_t;
    }
    const bool query = is_any(after(), "select"_t, "with"_t, "reduce"_t) ||
                       (after() == "from"_t && before() != "trim"_t) || (after() == "map"_t && after(2) != "("_t) ||
                       (after() == "values"_t && after(2) == "("_t);
    return query ? "QUERY_OPEN"_t : "("_t;
  }

  // In `((SELECT ...) UNION ...)`, only what follows the inner query shows that the outer bracket holds one too.
  void close() {
    if (open_.empty()) return;
    last_opened_ = open_.back();
    open_.pop_back();
    if (type_at(last_opened_) != "QUERY_OPEN"_t || type_at(last_opened_ - 1) != "("_t) return;
    const bool continues = is_any(after(), "union"_t, "intersect"_t, "except"_t, "order"_t) ||
                           (is_any(after(), "sort"_t, "cluster"_t, "distribute"_t) && after(2) == "by"_t) ||
                           (after() == "limit"_t && after(2) == "NUMBER"_t);
    const std::size_t owner = last_opened_ - 2;
    const bool value = (takes_arguments(type_at(owner)) && !names_target(owner)) || type_at(owner) == "interval"_t;
    if (continues || (after() == ")"_t && !value)) {
      lexemes_[last_opened_ - 1].type = "QUERY_OPEN"_t;
    }
  }

  // From Hive 2, `1 day` and `('1') day` are intervals even without INTERVAL, and never a value with an alias.
  bool follows_interval_amount() const {
    const bool bracketed = before() == ")"_t;
    const std::size_t first = bracketed ? last_opened_ : index_ - 1;
    if (type_at(first - 1) == "interval"_t) return true;
    if (!kBareIntervals.has(version_)) return false;
    if (!bracketed) return is_any(before(), "NUMBER"_t, "STRING"_t);
    return first == index_ - 3 && is_any(before(2), "NUMBER"_t, "STRING"_t) && !takes_arguments(type_at(first - 1)) &&
           !is_any(type_at(first - 1), "in"_t, "decimal"_t, "char"_t, "varchar"_t);
  }

  std::string_view text_;
  std::vector<Lexeme>& lexemes_;
  Release version_;
  std::size_t index_ = 0;
  std::vector<std::size_t> open_;
  std::size_t last_opened_ = 0;  ///< Where the bracket that was closed last began.
};

}  // namespace

bool is_hint(std::string_view text, const Token& token, const ParseOptions& options) {
  const bool spaced = kSpacedHints.has(options.query_release());
  if (token.kind != TokenKind::Comment || !spaced) return token.kind == TokenKind::Hint;
  const std::string_view comment = token.text(text);
  return comment.starts_with("/*") && source::trim(comment.substr(2)).starts_with('+');
}

std::vector<Lexeme> classify(std::string_view text, std::span<const Token> tokens, const ParseOptions& options) {
  std::vector<Lexeme> lexemes;
  lexemes.reserve(tokens.size());
  for (const Token& token : tokens) {
    if (token.kind != TokenKind::Comment || is_hint(text, token, options))
      lexemes.push_back(type_alone(text, token, options));
  }
  Disambiguator(text, lexemes, options).run();
  return lexemes;
}

std::optional<Range> find_excess_nesting(std::span<const Lexeme> lexemes) {
  if (lexemes.size() <= kMaxNesting) return std::nullopt;
  // Only the closer that is due ends a level, so that no stray one can hide depth from the count.
  std::vector<TokenType> closers;
  TokenType previous = kNoToken;
  for (const Lexeme& lexeme : lexemes) {
    const TokenType type = lexeme.type;
    // `struct < 1` is a comparison, whose level must end with the bracket around it.
    while (is_any(type, ")"_t, "]"_t, "end"_t) && !closers.empty() && closers.back() == ">"_t) closers.pop_back();
    if (!closers.empty() && type == closers.back()) {
      closers.pop_back();
    } else if (is_any(type, "("_t, "QUERY_OPEN"_t, "LIST_OPEN"_t)) {
      closers.push_back(")"_t);
    } else if (type == "["_t) {
      closers.push_back("]"_t);
    } else if (type == "case"_t) {
      closers.push_back("end"_t);
    } else if (type == "<"_t && is_any(previous, "array"_t, "map"_t, "struct"_t, "uniontype"_t)) {
      closers.push_back(">"_t);
    } else if (type == "scheduled"_t && is_any(previous, "create"_t, "alter"_t)) {
      closers.push_back(kNoToken);  // It holds a statement that runs to the end.
    }
    if (closers.size() > kMaxNesting) return lexeme.range;
    previous = type;
  }
  return std::nullopt;
}

}  // namespace advisor::syntax
