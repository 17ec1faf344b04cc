#include <algorithm>
#include <unordered_set>

#include "lint/rewrite.h"
#include "logical/traverse.h"
#include "rules/support/bindings.h"
#include "source/versions.h"

namespace advisor::rules {
namespace {

/// A correlated subquery becomes a join, and its LIMIT stays on that join's input.
constexpr Versions kLimitsWholeSubquery = since(Release::V1_2) & until(Release::V3_1);

bool is_correlated(const logical::Relation& subquery) {
  std::unordered_set<logical::ColumnId> own;
  std::vector<logical::ColumnId> read;
  logical::for_each_relation(subquery, [&](const logical::Relation& relation) {
    own.insert(relation.output.begin(), relation.output.end());
    if (const auto* filter = relation.as<logical::Filter>()) {
      std::ranges::copy(columns_of(*filter->predicate), std::back_inserter(read));
    }
  });
  return std::ranges::any_of(read, [&](logical::ColumnId column) { return !own.contains(column); });
}

void check_correlated_limit(lint::Context& context) {
  if (!kLimitsWholeSubquery.has(context.version())) return;
  Bindings bindings(context);
  for (const syntax::Expr* expr : context.nodes().exprs) {
    const syntax::Select* select = expr->kind == syntax::ExprKind::Exists ? expr->subquery()->single_select() : nullptr;
    if (select == nullptr || !select->ordering.limit) continue;
    const logical::Expr* bound = bindings.of(*expr);
    if (bound == nullptr || !bound->subquery || !is_correlated(*bound->subquery)) continue;
    const source::Range limit = select->ordering.limit->range;
    context
        .report(limit,
                "Hive applies this LIMIT once to the whole subquery, not for each outer row, so EXISTS misses most "
                "matches.",
                "Remove it: EXISTS needs no LIMIT.")
        .offer(lint::Rewrite(context).cut(limit).propose("Remove the LIMIT"));
  }
}

}  // namespace

extern const lint::Rule kCorrelatedLimit{
    .name = "correlated-limit",
    .summary = "A LIMIT in a correlated EXISTS makes it miss rows.",
    .severity = Severity::Error,
    .effect = Effect::WrongResult,
    .check = check_correlated_limit,
};

}  // namespace advisor::rules
