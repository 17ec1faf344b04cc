#include <algorithm>

#include "lint/rewrite.h"
#include "source/ascii.h"
#include "source/wording.h"
#include "syntax/lexer.h"

namespace advisor::rules {
namespace {

/// Replaces the last name in the range, and so keeps any qualifier.
std::optional<lint::Proposal> rename(const lint::Context& context, source::Range range, const std::string& name) {
  std::optional<source::Range> last;
  for (const syntax::Token& token : syntax::tokenize(range.of(context.text()))) {
    if (token.kind != syntax::TokenKind::Word && token.kind != syntax::TokenKind::QuotedName) continue;
    last = {range.begin + token.range.begin, range.begin + token.range.end};
  }
  if (!last) return std::nullopt;
  const bool capitals = source::upper(last->of(context.text())) == last->of(context.text());
  const std::string spelled = syntax::quote_name(name, context.version());
  return lint::Rewrite(context).replace(*last, capitals ? source::upper(spelled) : spelled).propose("Write " + name);
}

void check(lint::Context& context) {
  if (context.bound() == nullptr) return;
  for (const logical::UnresolvedName& column : context.bound()->unresolved) {
    const std::string written = column.range.empty() ? column.name : context.excerpt(column.range);
    if (column.ambiguous) {
      context.report(column.range, "`" + written + "` is ambiguous, so Hive refuses the statement.",
                     "It could be " + source::listed(column.candidates, "or") + ".");
      continue;
    }
    const std::string_view name = std::string_view(column.name).substr(column.name.rfind('.') + 1);
    auto nearest = source::nearest(name, column.candidates);
    if (nearest == name) nearest.reset();
    lint::Diagnosis& diagnosis =
        context.report(column.range, "There is no column `" + written + "` here, so Hive refuses the statement.",
                       nearest                     ? "Did you mean `" + *nearest + "`?"
                       : column.candidates.empty() ? "Check the name and its table's alias."
                                                   : "The columns here are " + source::listed(column.candidates) + ".");
    if (nearest) diagnosis.offer(rename(context, column.range, *nearest));
  }
}

}  // namespace

extern const lint::Rule kUnresolvedColumn{
    .name = "unresolved-column",
    .summary = "A column is missing or ambiguous, where every table in scope is fully known.",
    .severity = Severity::Error,
    .check = check,
};

}  // namespace advisor::rules
