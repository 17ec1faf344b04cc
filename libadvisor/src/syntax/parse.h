#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "source/versions.h"
#include "syntax/ast.h"

namespace advisor::syntax {

/// The most brackets and CASEs that may be open at once.
inline constexpr int kMaxNesting = 200;

struct ParseOptions {
  Release version = kLatestRelease;
  /// hive.support.sql11.reserved.keywords, which only Hive 1.2 to 2.2 can turn off.
  bool sql11_reserved_words = true;
  /// hive.support.quoted.identifiers=standard (Hive 4): double quotes enclose names.
  bool double_quoted_names = false;
  /// Before 1.2, ORDER BY, LIMIT and their kind belong to one branch of a union, and CDH takes an insert without FROM.
  /// The profile of 1.2 stands for 1.1 too.
  bool before_1_2 = false;
  /// As in `Target`.
  bool old_queries = false;

  /// As `advisor::query_release`.
  Release query_release() const { return old_queries && version > Release::V2_1 ? Release::V2_1 : version; }
};

/// What to try, in this order, for text that was written for a release that is not known.
inline constexpr ParseOptions kAnyRelease[] = {
    {kLatestRelease}, {Release::V2_3}, {.version = Release::V1_2, .sql11_reserved_words = false, .before_1_2 = true}};

struct ParseError {
  enum class Kind : std::uint8_t {
    Syntax,
    NeedsOtherVersion,  ///< Valid HiveQL, but not for the target.
    ReservedWord,       ///< `range` is the word; backticks around it repair this place.
    Template,           ///< A placeholder hides the statement's shape.
    TooDeep,
    OtherDialect,
  };
  enum class Slip : std::uint8_t { None, Typing, MissingSemicolon };
  Kind kind = Kind::Syntax;
  Range range{};
  std::string message;
  std::string help;        ///< May be empty.
  std::string dialect;     ///< One that would take it: "Spark SQL", "Impala", "Presto or Trino".
  bool stray = false;      ///< No statement starts with this text, or one starts here without a `;` before it.
  bool prose = false;      ///< It is stray, and no SQL at all: a note, or a pasted result.
  Slip slip = Slip::None;  ///< If a small mistake explains it, and not another dialect or a preprocessor.
};

/// Either the statement or the error is set.
struct ParseResult {
  std::shared_ptr<const Statement> statement;
  std::optional<ParseError> error;
  bool hides_a_test = false;             ///< A variable is a whole test of a condition, and may filter any column.
  std::vector<std::string> assumptions;  ///< Keywords that were guessed for variables without a value.
};

/// Parses one statement, given without its `;`. Thread-safe.
ParseResult parse(std::string_view statement_text, const ParseOptions& options);

/// Parses a type as DESCRIBE prints it, such as "array<struct<date:string>>".
std::optional<Type> parse_type(std::string_view text);

}  // namespace advisor::syntax
