// Changes a script so that it still parses, which random bytes hardly ever do.
#include <array>
#include <random>
#include <vector>

#include "script/expand.h"
#include "syntax/parse.h"
#include "syntax/walk.h"
#include "targets.h"

namespace advisor::fuzz {
namespace {

struct Subtrees {
  std::vector<source::Range> expressions;
  std::vector<source::Range> tables;
};

Subtrees subtrees_of(std::string_view text) {
  const Target target = default_target(HiveVersion::V4_0);
  script::Splitter splitter(text, target.client);
  script::Expander expander(target, [](auto, auto) { return std::optional<std::string_view>(); });
  Subtrees found;
  while (const script::Chunk* chunk = splitter.next()) {
    if (chunk->range.empty()) continue;
    const script::ExpandedStatement statement = expander.expand(*chunk, text);
    if (statement.kind != script::Kind::Sql || !statement.unreadable.empty()) continue;
    const auto tree = syntax::parse(statement.text, {.version = release_of(target)}).statement;
    if (!tree) continue;
    syntax::walk(*tree,
                 {.table = [&](const syntax::TableRef& t) { found.tables.push_back(statement.locate(t.range)); },
                  .expr = [&](const syntax::Expr& e) { found.expressions.push_back(statement.locate(e.range)); }});
  }
  return found;
}

// `@` is the old subtree, and `#` another one.
constexpr auto kExpressions = std::to_array<std::string_view>({"#",
                                                               "#",
                                                               "NULL",
                                                               "''",
                                                               "-1",
                                                               "1e308",
                                                               "9223372036854775807",
                                                               "'2025-02-30'",
                                                               "*",
                                                               "(@ + #)",
                                                               "(@ = #)",
                                                               "(@ AND #)",
                                                               "(@ OR NOT #)",
                                                               "(@ IN (#, NULL))",
                                                               "(@ BETWEEN # AND #)",
                                                               "(@)[#]",
                                                               "cast(@ AS decimal(38,38))",
                                                               "CASE WHEN # THEN @ END",
                                                               "coalesce(@, #)",
                                                               "count(DISTINCT @)",
                                                               "explode(array(@))",
                                                               "date_sub(@, #)",
                                                               "sum(@) OVER (PARTITION BY # ORDER BY #)",
                                                               "(SELECT max(@) FROM landing)",
                                                               "(@ IN (SELECT # FROM landing))",
                                                               "EXISTS (SELECT 1 FROM landing e WHERE e.id = @)"});
constexpr auto kTables = std::to_array<std::string_view>(
    {"#", "@ JOIN #", "@ FULL JOIN # ON true", "(SELECT * FROM @) t", "(SELECT DISTINCT * FROM @ LIMIT 0) t",
     "(SELECT * FROM @ UNION ALL SELECT * FROM #) t", "@ LATERAL VIEW explode(array(1)) v AS c"});

}  // namespace

std::string mutate_tree(std::string_view input, unsigned seed) {
  if (input.empty()) return {};
  const std::string_view text = input.substr(1);
  std::minstd_rand random(seed);
  const auto any = [&](const auto& choices) { return choices[random() % choices.size()]; };
  const Subtrees subtrees = subtrees_of(text);
  const bool table = random() % 4 == 0;
  const std::vector<source::Range>& places = table ? subtrees.tables : subtrees.expressions;
  if (places.empty()) return {};
  const source::Range place = any(places);
  std::string changed(input.substr(0, 1 + place.begin));
  for (const char mark : table ? any(kTables) : any(kExpressions)) {
    if (mark == '@' || mark == '#') {
      changed += (mark == '@' ? place : any(places)).of(text);
    } else {
      changed += mark;
    }
  }
  return changed.append(text.substr(place.end));
}

}  // namespace advisor::fuzz
