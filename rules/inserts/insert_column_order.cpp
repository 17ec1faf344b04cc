#include <fmt/core.h>

#include <algorithm>
#include <unordered_map>
#include <unordered_set>

#include "lint/rewrite.h"
#include "rules/support/insertion.h"
#include "source/ascii.h"
#include "source/wording.h"

namespace advisor::rules {
namespace {

using Names = std::vector<std::string>;

constexpr std::string_view kFillsTable = "Hive fills a table";

/// The selected column at `from` belongs at `to`.
struct Move {
  std::size_t from = 0;
  std::size_t to = 0;
};
using Moves = std::vector<Move>;

/// The selected names that are another position's, where that position does not have its own.
Moves misplaced(const Names& selected, const Names& expected) {
  if (selected.size() != expected.size()) return {};
  std::unordered_map<std::string_view, std::size_t> wanted;
  for (std::size_t i = 0; i < expected.size(); ++i) {
    if (selected[i] != expected[i] && !expected[i].empty()) wanted.emplace(expected[i], i);
  }
  Moves moves;
  for (std::size_t i = 0; i < selected.size(); ++i) {
    if (selected[i] == expected[i]) continue;
    if (auto place = wanted.extract(selected[i])) moves.push_back({i, place.mapped()});
  }
  return moves;
}

/// The moves that form cycles. Only those are a permutation; the others may be columns that were renamed.
Moves cycles(const Moves& moves) {
  std::unordered_map<std::size_t, std::size_t> next;
  std::unordered_set<std::size_t> entered;
  for (const auto& [from, to] : moves) {
    next.emplace(from, to);
    entered.insert(to);
  }
  for (const Move& move : moves) {
    if (entered.contains(move.from)) continue;
    for (auto step = next.extract(move.from); step; step = next.extract(step.mapped())) {
    }
  }
  Moves kept = moves;
  std::erase_if(kept, [&](const Move& move) { return !next.contains(move.from); });
  return kept;
}

bool uses_positions(const syntax::Select& select) {
  const auto is_number = [](const syntax::Expr& expr) { return expr.kind == syntax::ExprKind::Number; };
  const auto& order_by = select.ordering.order_by;
  return (select.group_by && std::ranges::any_of(select.group_by->keys, is_number)) ||
         (order_by && std::ranges::any_of(order_by->keys, is_number, &syntax::SortKey::expr));
}

/// The `--` comment that follows an item and its comma on their line.
std::optional<source::Range> remark(const lint::Context& context, const syntax::SelectItem& item) {
  const std::string_view file = context.file();
  const std::size_t at = file.find_first_not_of(", \t", context.statement().source.locate(item.range).end);
  const auto& comments = context.script().comments;
  const auto found = std::ranges::lower_bound(comments, at, {}, &source::Range::begin);
  if (found == comments.end() || found->begin != at || file[at] != '-') return std::nullopt;
  return *found;
}

void reorder(const lint::Context& context, lint::Rewrite& rewrite, const syntax::Select& select, const Moves& moves) {
  const auto& items = select.items;
  const bool remarked =
      std::ranges::all_of(moves, [&](const Move& move) { return remark(context, items[move.from]).has_value(); });
  for (const auto& [from, to] : moves) {
    rewrite.exchange(items[to].range, rewrite.copy(items[from].range));
    if (remarked) {
      rewrite.edit_file(*remark(context, items[to]), std::string(remark(context, items[from])->of(context.file())));
    }
  }
}

lint::Diagnosis& report(lint::Context& context, const SelectList& list, const Names& expected, const Moves& moves,
                        std::string_view lead, bool fixable) {
  Names wrong;
  for (const Move& move : moves)
    wrong.push_back("`" + list.names[move.from] + "` goes into `" + expected[move.from] + "`");
  lint::Diagnosis& diagnosis =
      context.report(list.spelled ? list.select->items[moves.front().from].range : list.range,
                     fmt::format("{} by position, not by name: {}.", lead, source::listed(wrong, "and", 3)),
                     "Put the columns in order. If this is meant, give each the name of its destination with AS.");
  if (!fixable || !list.spelled || uses_positions(*list.select)) return diagnosis;
  lint::Rewrite rewrite(context);
  reorder(context, rewrite, *list.select, moves);
  return diagnosis.offer(rewrite.propose("Reorder the columns"));
}

/// `SELECT a, b FROM t UNION ALL SELECT b, a FROM t` is the usual way to get both directions of a pair.
bool mirrors(const syntax::Select& first, const syntax::Select& other, const Moves& moves) {
  const auto table = [](const syntax::Select& select) { return select.from ? select.from->first.table.name : ""; };
  // A branch that fills the other's columns with constants keeps its own measure apart.
  const auto pads = [&](const Move& move) {
    const syntax::ExprKind kind = other.items[std::min(move.from, other.items.size() - 1)].expr.kind;
    return kind == syntax::ExprKind::Number || kind == syntax::ExprKind::Null;
  };
  return moves.size() == 2 && std::ranges::none_of(moves, pads) && &first != &other && !table(first).empty() &&
         table(first) == table(other);
}

/// The column that an expression only tidies up or adds up; empty for any other.
std::string column_inside(const syntax::Expr& expr) {
  if (expr.kind == syntax::ExprKind::Column) return expr.text;
  const bool keeps = expr.kind == syntax::ExprKind::Cast ||
                     (expr.kind == syntax::ExprKind::Call && expr.window() == nullptr &&
                      source::is_one_of(expr.text, {"nvl", "coalesce", "trim", "upper", "lower", "round", "sum"}));
  return keeps && !expr.children.empty() ? column_inside(expr.children.front()) : "";
}

/// An expression whose name is none of the table's counts as the column inside it.
bool check_unnamed(lint::Context& context, SelectList list, const Names& columns, bool fixable) {
  if (!list.spelled) return false;
  const std::unordered_set<std::string_view> known(columns.begin(), columns.end());
  for (std::size_t i = 0; i < list.names.size(); ++i) {
    const syntax::Expr& expr = list.select->items[i].expr;
    if (!known.contains(list.names[i]) && expr.kind != syntax::ExprKind::Column) list.names[i] = column_inside(expr);
  }
  const Moves permuted = cycles(misplaced(list.names, columns));
  if (!permuted.empty()) report(context, list, columns, permuted, kFillsTable, fixable).at_most(Severity::Warning);
  return !permuted.empty();
}

void check_merge(lint::Context& context, const syntax::Merge& merge) {
  const auto table = context.table(merge.target.table);
  for (const syntax::MergeClause& clause : merge.clauses) {
    if (clause.values.empty()) continue;
    Names columns;
    for (const syntax::Name& name : clause.columns) columns.push_back(name.text);
    if (columns.empty() && table && table->columns_known) {
      for (const catalog::Column& column : table->columns) columns.push_back(column.name);
      for (const catalog::Column& key : table->partition_keys) columns.push_back(key.name);
    }
    SelectList list{{}, cover(clause.values.front().range, clause.values.back().range)};
    for (const syntax::Expr& value : clause.values) list.names.push_back(column_inside(value));
    if (const Moves permuted = cycles(misplaced(list.names, columns)); !permuted.empty())
      report(context, list, columns, permuted, kFillsTable, false).help = "Put the values in order.";
  }
}

bool check_against_table(lint::Context& context, const Insertion& insertion) {
  const Names& columns = *insertion.columns;
  // The branch of a union can be reordered on its own only if the names show what is in the others.
  const bool fixable =
      blocks_of(insertion.branch->query).size() == insertion.lists.size() &&
      (insertion.lists.size() == 1 || std::ranges::all_of(insertion.lists, [&](const SelectList& list) {
         return list.names == columns || !cycles(misplaced(list.names, columns)).empty();
       }));
  bool reported = false;
  for (const SelectList& list : insertion.lists) {
    const Moves all = misplaced(list.names, columns);
    const Moves permuted = cycles(all);
    const std::size_t first_key = columns.size() - std::min(columns.size(), insertion.dynamic_keys.size());
    const auto is_early_key = [&](const Move& move) { return move.from < first_key && move.to >= first_key; };
    // If only keys are out of place and their own places hold expressions, the table keeps each value twice.
    const auto displaces = [&](const Move& move) { return move.to < first_key || !list.names[move.to].empty(); };
    const bool early_key = all.size() > 1 && insertion.branch->destination.columns.empty() &&
                           std::ranges::any_of(all, is_early_key) && std::ranges::any_of(all, displaces);
    if (permuted.empty() && !early_key) {
      reported |= insertion.lists.size() == 1 && check_unnamed(context, list, columns, fixable);
      continue;
    }
    reported = true;
    report(context, list, columns, permuted.empty() ? all : permuted, kFillsTable, fixable && !permuted.empty())
        .at_most(mirrors(*insertion.lists.front().select, *list.select, permuted) ? Severity::Note : Severity::Error);
  }
  return reported;
}

/// The last columns, where their names are no guide, presumably follow the PARTITION clause.
void check_key_order(lint::Context& context, const Insertion& insertion) {
  const syntax::Destination& destination = insertion.branch->destination;
  const Names& keys = insertion.dynamic_keys;
  Names written;
  for (const syntax::PartitionValue& key : destination.partition.values) {
    if (!key.value) written.push_back(key.column.text);
  }
  if (written.empty() || written == keys || insertion.lists.empty() || !destination.columns.empty()) return;
  const Names& names = insertion.lists.front().names;
  for (std::size_t i = 1; i <= std::min(keys.size(), names.size()); ++i) {
    const std::string& key = keys[keys.size() - i];
    if (names[names.size() - i] == key && written[keys.size() - i] != key) return;
  }
  context
      .report(
          destination.partition.range,
          "The last columns go to " + source::listed(keys) + " in that order, the table's, whatever this clause says.",
          "Write the clause and the last columns in the table's order.")
      .at_most(Severity::Warning);
}

/// Without the table, all that is known is that the dynamic keys take the last columns.
void check_keys_are_last(lint::Context& context, const Insertion& insertion) {
  if (insertion.lists.empty() || insertion.lists.front().names.size() <= insertion.dynamic_keys.size()) return;
  const Names& names = insertion.lists.front().names;
  const auto last = names.end() - static_cast<std::ptrdiff_t>(insertion.dynamic_keys.size());
  if (std::find(last, names.end(), "") != names.end()) return;
  for (const std::string& key : insertion.dynamic_keys) {
    const auto found = std::find(names.begin(), last, key);
    if (found == last || std::find(last, names.end(), key) != names.end()) continue;
    context
        .report(
            insertion.range_of(static_cast<std::size_t>(found - names.begin())),
            fmt::format("The partition key `{}` takes its value from the end of the select list, not from this column.",
                        key),
            "Select the dynamic partition keys last.")
        .at_most(Severity::Warning);
    return;
  }
}

void check_union(lint::Context& context, const syntax::Query& query) {
  const auto* first_select = std::get_if<syntax::Select>(&query.terms.front().body);
  const auto first = first_select != nullptr ? spelled_list(*first_select) : std::nullopt;
  if (!first) return;
  for (const syntax::Select* select : blocks_of(query)) {
    const auto list = select != nullptr ? spelled_list(*select) : std::nullopt;
    const Moves moves = list ? cycles(misplaced(list->names, first->names)) : Moves();
    if (moves.empty()) continue;
    report(context, *list, first->names, moves, "A set operation matches columns", true)
        .at_most(mirrors(*first_select, *select, moves) ? Severity::Note : Severity::Error);
  }
}

void check_insert_column_order(lint::Context& context) {
  if (const auto* merge = context.as<syntax::Merge>()) check_merge(context, *merge);
  std::unordered_set<const syntax::Query*> reported;
  for (const Insertion& insertion : insertions(context)) {
    if (!insertion.columns) {
      check_keys_are_last(context, insertion);
    } else if (check_against_table(context, insertion)) {
      reported.insert(&insertion.branch->query);
    } else {
      check_key_order(context, insertion);
    }
  }
  for (const syntax::Query* query : context.nodes().queries) {
    if (query->terms.size() > 1 && !reported.contains(query)) check_union(context, *query);
  }
}

}  // namespace

extern const lint::Rule kInsertColumnOrder{
    .name = "insert-column-order",
    .summary = "Columns are selected in another order than the table or the union takes them.",
    .severity = Severity::Error,
    .effect = Effect::WrongResult,
    .check = check_insert_column_order,
};

}  // namespace advisor::rules
