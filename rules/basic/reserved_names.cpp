#include "rules/basic/reserved_names.h"

#include <algorithm>
#include <string>
#include <vector>

#include "lint/rewrite.h"
#include "source/ascii.h"
#include "source/versions.h"
#include "syntax/lexer.h"

namespace advisor::rules {
namespace {

// The parser stops at the first reserved word, so each one costs a parse.
constexpr std::size_t kMostBytesParsed = 1'000'000;

/// Reserved words that people call columns and tables, and that have no meaning of their own where a value belongs.
constexpr std::string_view kNouns =
    "application authorization column commit conf cursor database date dec end exchange external floor function group "
    "import less local macro more order partition percent precision primary procedure range reads references rollback "
    "row rows start sync time timestamp trigger user window";
constexpr std::string_view kBeforeOperands =
    ", ( [ = == <> != < <= > >= <=> + - / % || and as between by case database distinct else exists from having into "
    "join not on or select table then use view when where";
constexpr std::string_view kTypes =
    ": array bigint binary boolean char date decimal double float int map smallint string struct timestamp tinyint "
    "varchar";
constexpr std::string_view kClauseOpeners =
    "cross from full group having inner intersect join lateral left limit on order outer right select union using "
    "where window";
constexpr std::string_view kOnlyBeforeNames = ", . ( < = and as by distinct or select table where";

bool is_among(std::string_view words, std::string_view word) {
  return std::ranges::count(source::split(words, ' '), word) > 0;
}

/// A word among its neighbours, all in lower case.
struct Place {
  std::string first;
  std::string before;
  std::string word;
  std::string after;
};

Place place_of(std::string_view text, source::Range word) {
  Place place{.word = source::lower(word.of(text))};
  for (const syntax::Token& token : syntax::tokenize(text)) {
    if (token.kind == syntax::TokenKind::Comment || token.kind == syntax::TokenKind::Hint) continue;
    if (place.first.empty()) place.first = source::lower(token.text(text));
    if (token.range.end <= word.begin) place.before = source::lower(token.text(text));
    if (token.range.begin < word.end) continue;
    place.after = source::lower(token.text(text));
    break;
  }
  return place;
}

}  // namespace

Intent intent_of(std::string_view statement, source::Range word) {
  const auto [first, before, text, after] = place_of(statement, word);
  if (statement.substr(0, word.begin).ends_with('.') && before == ".") return Intent::Name;
  if (is_among(kClauseOpeners, text) && !is_among(kOnlyBeforeNames, before) && !is_among("from join", before)) {
    return Intent::BrokenClause;
  }
  const bool noun = is_among(kNouns, text) || syntax::quote_name(text, kLatestRelease) == text;
  const bool defined =
      is_among("create alter", first) && is_among(kTypes, after) && (noun || is_among("( , <", before));
  const bool alias = before == "as" && is_among(", from", after);
  // Before a bracket it is more likely another database's function, unless it names the table of a CREATE.
  const bool operand = noun && is_among(kBeforeOperands, before) && (after != "(" || is_among("table exists", before));
  return defined || alias || operand ? Intent::Name : Intent::Unclear;
}

std::optional<lint::Proposal> quote_reserved_words(const lint::Context& context) {
  constexpr std::string_view kReserving = "hive.support.sql11.reserved.keywords";
  const syntax::ParseOptions options{
      .version = context.language(),
      .sql11_reserved_words = !context.settings().exists(kReserving) || context.settings().flag(kReserving)};
  lint::Rewrite rewrite(context);
  std::string text(context.text());
  std::vector<std::uint32_t> quoted;
  bool certain = true;
  auto error = context.statement().parse_error;
  while (error && error->kind == syntax::ParseError::Kind::ReservedWord &&
         quoted.size() * text.size() < kMostBytesParsed) {
    const source::Range word = error->range;
    const Intent intent = intent_of(text, word);
    if (intent == Intent::BrokenClause) return std::nullopt;
    certain = certain && intent == Intent::Name;
    std::uint32_t begin = word.begin;
    for (const std::uint32_t earlier : quoted) begin -= earlier < begin ? 2 : 0;
    quoted.insert(std::upper_bound(quoted.begin(), quoted.end(), begin), begin);
    const std::string name = "`" + std::string(word.of(text)) + "`";
    rewrite.replace({begin, begin + word.size()}, name);
    text.replace(word.begin, word.size(), name);
    error = syntax::parse(text, options).error;
  }
  const std::string title = quoted.size() == 1 ? "Put the name in backticks" : "Put the names in backticks";
  return certain ? rewrite.proven_as(&lint::kQuotedName).propose(title) : lint::guessing(rewrite.propose(title));
}

}  // namespace advisor::rules
