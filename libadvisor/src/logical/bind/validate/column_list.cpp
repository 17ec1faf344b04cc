// The columns that an INSERT names after its table.
#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "logical/bind/validate/terms.h"
#include "logical/bind/validate/traits.h"
#include "logical/bind/validate/writes.h"
#include "syntax/lexer.h"

namespace advisor::logical::binding {
namespace {

void validate_capitals(const syntax::Destination& destination, const Context& context) {
  Cure cure{"Write them in lower case"};
  for (const syntax::Name& column : destination.columns) {
    const auto is_it = [&](const syntax::PartitionValue& key) { return key.column.text == column.text; };
    if (!column.has_capitals || syntax::has_placeholder(column.text) ||
        std::ranges::any_of(destination.partition.values, is_it)) {
      continue;
    }
    cure.edits.push_back({column.range, {syntax::quote_name(column.text, context.settings().language())}});
  }
  if (cure.edits.empty()) return;
  context.refuse({.kind = Refusal::Kind::Unsupported,
                  .range = cure.edits.front().range,
                  .message = "The column list has capitals, and is compared with the table's columns in lower case.",
                  .help = "Write the names in lower case.",
                  .cures = {std::move(cure)}});
}

/// A dynamic key is looked for as PARTITION spells it.
void validate_key_spelling(const syntax::Destination& destination, const Context& context) {
  const Release version = context.settings().version();
  for (const syntax::PartitionValue& key : destination.partition.values) {
    const auto listed = std::ranges::find(destination.columns, key.column.text, &syntax::Name::text);
    if (key.value || listed == destination.columns.end() || syntax::has_placeholder(key.column.text)) continue;
    if (key.column.has_capitals == (listed->has_capitals && traits::kListsColumnsInLowerCase.has(version))) continue;
    const syntax::Name& wrong = key.column.has_capitals ? key.column : *listed;
    context.refuse(
        {.kind = Refusal::Kind::Unsupported,
         .range = wrong.range,
         .message = fmt::format("Capitals keep the column list from finding the partition key {}.", label(wrong.text)),
         .help = "Write the key in lower case, in both places.",
         .cures = {{"Write it in lower case",
                    {{wrong.range, {syntax::quote_name(wrong.text, context.settings().language())}}}}}});
  }
}

bool is_selected(const syntax::Expr& key, const syntax::Select& select) {
  const bool bare = key.qualifier.empty();
  return is_column(key) && std::ranges::any_of(select.items, [&](const syntax::SelectItem& item) {
           if (!item.aliases.empty()) return bare && item.aliases.front().text == key.text;
           if (item.expr.kind == syntax::ExprKind::Star) return bare && select.from && select.from->joins.empty();
           return is_column(item.expr) && item.expr.text == key.text && (bare || item.expr.qualifier == key.qualifier);
         });
}

/// Hive puts the select list in the table's order, and its names are lost on the way.
void validate_sort_keys(const syntax::Query& query, const Context& context) {
  const syntax::Select* select = first_select(query);
  if (select == nullptr || select->transform) return;
  const syntax::Ordering& ordering = query.single_select() != nullptr ? select->ordering : query.ordering;
  for (const auto* clause : {&ordering.order_by, &ordering.cluster_by, &ordering.distribute_by, &ordering.sort_by}) {
    if (!*clause) continue;
    for (const syntax::SortKey& key : (*clause)->keys) {
      if (!is_selected(key.expr, *select) || has_variable(key.expr)) continue;
      return context.refuse(
          {Refusal::Kind::Query, key.expr.range,
           fmt::format("The insert lists its columns, and {} then no longer has that name.", label(key.expr)),
           "Put the query with this clause in a subquery, or leave the column list out.", 10004});
    }
  }
}

}  // namespace

void validate_column_list(const syntax::InsertBranch& branch, const Context& context) {
  if (branch.destination.columns.empty()) return;
  if (traits::kListsColumnsInLowerCase.has(context.settings().version()))
    validate_capitals(branch.destination, context);
  validate_key_spelling(branch.destination, context);
  validate_sort_keys(branch.query, context);
}

}  // namespace advisor::logical::binding
