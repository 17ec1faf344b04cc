#include <fmt/core.h>

#include <algorithm>

#include "lint/rewrite.h"
#include "rules/support/insertion.h"
#include "source/wording.h"
#include "syntax/lexer.h"

namespace advisor::rules {
namespace {

using Names = std::vector<std::string>;

bool holds(const Names& names, const std::string& name) { return std::ranges::find(names, name) != names.end(); }

std::string where_declared(const catalog::Table* table) {
  const auto place = table == nullptr ? std::nullopt : table->described_at ? table->described_at : table->declared_at;
  return place && !place->path.empty() ? " The table's definition is from " + place->path + "." : "";
}

void check_keys(lint::Context& context, const Insertion& insertion) {
  const syntax::Destination& destination = insertion.branch->destination;
  const auto& written = destination.partition.values;
  Names keys;
  if (insertion.table) {
    for (const catalog::Column& key : insertion.table->partition_keys) keys.push_back(key.name);
  } else {
    for (const syntax::PartitionValue& key : written) keys.push_back(key.column.text);
  }
  // A table made LIKE an unknown one has keys that are as unknown as its columns.
  if (!insertion.keys_fit && keys.empty() && !insertion.table->columns_known) return;
  if (!insertion.keys_fit) {
    // Hive compiles a clause that names a key in the place of another, if it names that key twice.
    const auto is_key = [&](const syntax::PartitionValue& each) { return holds(keys, each.column.text); };
    const bool repeats = written.size() == keys.size() && std::ranges::all_of(written, is_key);
    if (repeats) {
      context
          .report(destination.partition.range, "The PARTITION clause names a key twice, and leaves another out.",
                  "Name each of " + source::listed(keys) + " once.")
          .at_most(Severity::Warning);
      return;
    }
    context.report(written.empty() ? destination.range : destination.partition.range,
                   fmt::format("`{}` is {}, so Hive refuses an insert with {} PARTITION clause.", insertion.table->name,
                               keys.empty() ? "not partitioned" : "partitioned by " + source::listed(keys),
                               written.empty() ? "no" : "this"),
                   (keys.empty() ? "Remove the clause." : "Name each partition key in the clause.") +
                       where_declared(insertion.table.get()));
    return;
  }
  const auto is_static = [&](const std::string& key) { return holds(insertion.static_keys, key); };
  const auto dynamic = std::ranges::find_if_not(keys, is_static);
  const auto fixed = std::find_if(dynamic, keys.end(), is_static);
  if (fixed == keys.end()) return;
  // With an unknown table, the clause may only be in another order than the keys.
  context
      .report(
          destination.partition.range,
          fmt::format("The dynamic key `{}` comes before the static key `{}`, which Hive refuses.", *dynamic, *fixed),
          fmt::format("Make `{}` dynamic too, and select its value last.", *fixed))
      .at_most(insertion.table ? Severity::Error : Severity::Note);
}

/// The item whose alias is more likely the next column.
const syntax::SelectItem* lacks_comma(const lint::Context& context, const SelectList& list, const Names& columns) {
  if (!list.spelled || list.names.size() + 1 != columns.size()) return nullptr;
  for (std::size_t i = 0; i < list.names.size(); ++i) {
    const syntax::SelectItem& item = list.select->items[i];
    if (item.aliases.empty() || item.has_as) continue;
    const source::Range gap{item.expr.range.end, item.aliases.front().range.begin};
    const bool own_line = gap.of(context.text()).find('\n') != std::string_view::npos;
    if (list.names[i] == columns[i + 1] && (own_line || item.expr.text == columns[i])) return &item;
    if (own_line && item.expr.kind == syntax::ExprKind::Column && list.names[i] != columns[i]) return &item;
  }
  return nullptr;
}

std::optional<lint::Proposal> leave_out(const lint::Context& context, const SelectList& list, const Names& keys) {
  const auto& items = list.select->items;
  lint::Rewrite rewrite(context);
  if (list.spelled) {
    std::size_t kept = 0;
    while (holds(keys, list.names[kept])) ++kept;
    if (kept > 0) rewrite.erase({items.front().range.begin, items[kept].range.begin});
    for (std::size_t i = kept; i < items.size(); ++i) {
      if (holds(keys, list.names[i])) rewrite.erase({items[i - 1].range.end, items[i].range.end});
    }
    return rewrite.propose("Leave the partition key out");
  }
  if (items.size() != 1 || items.front().expr.kind != syntax::ExprKind::Star) return std::nullopt;
  const std::string& qualifier = items.front().expr.qualifier;
  const std::string prefix = qualifier.empty() ? "" : syntax::quote_name(qualifier, context.language()) + ".";
  std::string text;
  for (const std::string& name : list.names) {
    if (!holds(keys, name)) text += (text.empty() ? "" : ", ") + prefix + syntax::quote_name(name, context.language());
  }
  return rewrite.replace(items.front().range, text).propose("List the columns");
}

void check_width(lint::Context& context, const Insertion& insertion, const SelectList& list) {
  const Names& columns = *insertion.columns;
  if (list.names.size() == columns.size()) return;
  const syntax::Destination& destination = insertion.branch->destination;
  const bool listed = !destination.columns.empty();
  const std::string counts =
      fmt::format("The insert gives {} where {} takes {}{}, so Hive refuses it.",
                  source::counted(static_cast<std::int64_t>(list.names.size()), "column"),
                  listed ? "its column list" : "`" + destination.table.name + "`", columns.size(),
                  listed || insertion.dynamic_keys.empty() ? "" : " with " + source::listed(insertion.dynamic_keys));

  Names repeated;
  std::ranges::copy_if(list.names, std::back_inserter(repeated),
                       [&](const std::string& name) { return holds(insertion.static_keys, name); });
  if (!columns.empty() && list.names.size() == columns.size() + repeated.size()) {
    context
        .report(list.range, counts,
                "The PARTITION clause already gives " + source::listed(repeated) + ": do not select it.")
        .offer(leave_out(context, list, repeated));
  } else if (const syntax::SelectItem* item = lacks_comma(context, list, columns)) {
    context.report(item->range, counts, "Without a comma before it, `" + item->aliases.front().text + "` is an alias.")
        .offer(lint::Rewrite(context).insert(item->expr.range.end, ",").propose("Add the comma"));
  } else {
    const auto differs = std::ranges::mismatch(list.names, columns, [](const auto& name, const auto& column) {
                           return name.empty() || name == column;
                         }).in2;
    context.report(list.range, counts,
                   "Select one value for each column, in the table's order." +
                       (differs == columns.end() ? "" : " The names first differ at `" + *differs + "`.") +
                       where_declared(listed ? nullptr : insertion.table.get()));
  }
}

void check_insert_shape(lint::Context& context) {
  for (const Insertion& insertion : insertions(context)) {
    check_keys(context, insertion);
    if (!insertion.columns) continue;
    for (const SelectList& list : insertion.lists) check_width(context, insertion, list);
  }
}

}  // namespace

extern const lint::Rule kInsertShape{
    .name = "insert-shape",
    .summary = "An insert's columns or partition keys do not fit its table.",
    .severity = Severity::Error,
    .effect = Effect::Fails,
    .explains_no_plan = true,
    .check = check_insert_shape,
};

}  // namespace advisor::rules
