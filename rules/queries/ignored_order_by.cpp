#include <algorithm>
#include <unordered_map>

#include "lint/rewrite.h"
#include "logical/cbo/traits.h"
#include "rules/support/words.h"
#include "syntax/walk.h"

namespace advisor::rules {
namespace {

constexpr std::string_view kRemoveOrderBy = "hive.remove.orderby.in.subquery";

void check_cluster_by(lint::Context& context, const syntax::Ordering& ordering) {
  if (!ordering.order_by || !ordering.cluster_by) return;
  const settings::Settings& settings = context.settings();
  if (logical::traits::kTakesDistribution.has(settings.version()) && settings.flag("hive.cbo.enable")) return;
  context
      .report(ordering.order_by->range,
              "Beside CLUSTER BY, Hive ignores these keys, and still sends all rows to one reducer.",
              "Keep one of the two clauses.")
      .offer(lint::Rewrite(context).cut(ordering.cluster_by->range).propose("Remove CLUSTER BY"))
      .offer(lint::Rewrite(context).cut(ordering.order_by->range).propose("Remove ORDER BY"));
}

/// What in a block depends on the order of the rows that it reads; empty if nothing does.
std::string order_dependence(const syntax::Select& select) {
  if (select.transform) return "the script";
  std::string function;
  const syntax::Expr* unordered = nullptr;  // The list whose order the call around it does not heed.
  for (const syntax::SelectItem& item : select.items) {
    syntax::contains(item.expr, [&](const syntax::Expr& part) {
      if (&part == unordered) return false;
      if (part.kind == syntax::ExprKind::Call && is_one_of(part.text, {"sort_array", "size", "array_contains"}))
        unordered = part.children.data();
      const bool ordered =
          part.window() != nullptr && (!part.window()->order_by.empty() || !part.window()->base.empty());
      const bool depends = part.kind == syntax::ExprKind::Call && !ordered &&
                           is_one_of(part.text, {"collect_list", "collect_set", "row_number", "first_value",
                                                 "last_value", "lag", "lead"});
      if (depends) function = "`" + part.text + "`";
      return depends;
    });
    if (!function.empty()) return function;
  }
  const bool plain = !select.group_by && !select.distinct && !select.ordering.order_by && !select.ordering.sort_by;
  return select.ordering.limit && plain ? "LIMIT" : "";
}

void check_subquery(lint::Context& context, const syntax::Query& query, const std::string& dependent) {
  const syntax::Ordering& ordering =
      query.single_select() != nullptr ? query.single_select()->ordering : query.ordering;
  const auto& clause = ordering.order_by ? ordering.order_by : ordering.sort_by;
  if (!clause || ordering.limit || ordering.cluster_by || (dependent.empty() && !ordering.order_by)) return;
  const auto is_clause = [&](const logical::NodeOrigin& sort) { return sort.range.overlaps(clause->range); };
  const settings::Value setting = context.settings().value(kRemoveOrderBy);
  if (setting.unknown || std::ranges::none_of(context.operators()->dropped_sorts, is_clause)) return;
  const std::string message = std::string("Hive removes ") + (ordering.order_by ? "an ORDER BY" : "a SORT BY") +
                              " without LIMIT from a subquery";
  if (dependent.empty()) {
    context
        .report(clause->range, message + ", so this one has no effect.", "Remove it, or sort in the outermost query.")
        .at_most(Severity::Note)
        .because(setting)
        .offer(lint::Rewrite(context).cut(clause->range).propose("Remove ORDER BY"));
    return;
  }
  context
      .report(clause->range, message + ", so " + dependent + " gets the rows in no particular order.",
              "Sort in the query that needs the order, or set " + setting.key + "=false.")
      .at_most(Severity::Warning)
      .because(setting)
      .offer(lint::Rewrite(context).set(kRemoveOrderBy, "false").propose("Keep the sort"));
}

void check_subqueries(lint::Context& context) {
  std::unordered_map<std::string_view, const syntax::Query*> ctes;
  const auto declare = [&](const syntax::With& with) {
    for (const syntax::Cte& cte : with.ctes) ctes.emplace(cte.name.text, cte.query.get());
  };
  if (const auto* insert = context.as<syntax::Insert>()) declare(insert->with);
  for (const syntax::Query* query : context.nodes().queries) declare(query->with);

  std::unordered_map<const syntax::Query*, std::string> dependents;
  const auto read = [&](const syntax::TableRef& table, const syntax::Select* reader) {
    const auto cte = table.table.database.empty() ? ctes.find(table.table.name) : ctes.end();
    const syntax::Query* query = table.query ? table.query.get() : cte != ctes.end() ? cte->second : nullptr;
    if (query == nullptr) return;
    std::string& dependent = dependents[query];
    if (dependent.empty() && reader != nullptr) dependent = order_dependence(*reader);
  };
  for (const syntax::TableRef* table : context.nodes().tables) read(*table, nullptr);
  for (const syntax::Select* select : context.nodes().selects) {
    if (select->from && select->from->joins.empty()) read(select->from->first, select);
  }
  if (const auto* insert = context.as<syntax::Insert>(); insert != nullptr && insert->from) {
    for (const auto& branch : insert->branches) read(insert->from->first, branch.query.single_select());
  }
  for (const syntax::Query* query : context.nodes().queries) {
    if (const auto found = dependents.find(query); found != dependents.end())
      check_subquery(context, *query, found->second);
  }
}

void check_ignored_order_by(lint::Context& context) {
  for (const syntax::Select* select : context.nodes().selects) check_cluster_by(context, select->ordering);
  for (const syntax::Query* query : context.nodes().queries) check_cluster_by(context, query->ordering);
  if (context.operators() != nullptr && !context.operators()->dropped_sorts.empty()) check_subqueries(context);
}

}  // namespace

extern const lint::Rule kIgnoredOrderBy{
    .name = "ignored-order-by",
    .summary = "Hive drops an ORDER BY: beside CLUSTER BY, or in a subquery without LIMIT.",
    .severity = Severity::Error,
    .effect = Effect::WrongResult,
    .reads_plans = true,
    .check = check_ignored_order_by,
};

}  // namespace advisor::rules
