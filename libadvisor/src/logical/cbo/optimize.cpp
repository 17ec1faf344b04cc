#include "logical/cbo/optimize.h"

#include <utility>

#include "logical/cbo/aggregates.h"
#include "logical/cbo/bounds.h"
#include "logical/cbo/build.h"
#include "logical/cbo/eligibility.h"
#include "logical/cbo/join_order.h"
#include "logical/cbo/plain_subqueries.h"
#include "logical/cbo/prepare.h"
#include "logical/cbo/projections.h"
#include "logical/cbo/push_down.h"
#include "logical/cbo/reshape.h"
#include "logical/cbo/semi_joins.h"
#include "logical/cbo/set_operations.h"
#include "logical/cbo/trim.h"
#include "logical/operator_parts.h"

namespace advisor::logical {
namespace {

// CalcitePlanner.applyPreJoinOrderingTransforms
RelationPtr before_ordering(RelationPtr rows, const RewriteContext& context) {
  const settings::Settings& settings = context.settings;
  const auto on_each = [&](auto rule) {
    rows = bottom_up(rows, [&](const RelationPtr& relation) { return rule(relation, context); });
  };
  rows = prepare(rows, context);
  if (settings.engine() != Engine::MapReduce && settings.flag("hive.optimize.distinct.rewrite")) {
    on_each(expand_distinct_calls);
  }
  if (context.has(traits::kReducesAggregates)) on_each(reduce_calls);
  // Constants are pulled up into a select list at the top, but not over a final limit.
  if (!rows->is<Limit>()) rows = projected(rows, passed_on(rows->output, context.columns()));
  rows = push_down_terms(rows, context);
  if (context.has(traits::kPushesSemiJoinsDown)) rows = push_semi_joins_down(rows);
  if (context.has(traits::kMovesProjections)) rows = push_projections_into_joins(rows, context);
  if (context.has(traits::kPrunesByRowBounds)) rows = remove_idle_sorts(rows);
  rows = merge_projections(trim_columns(rows, context));
  if (settings.flag("hive.auto.convert.anti.join")) rows = find_anti_joins(rows, context);
  return context.has(traits::kPrunesByRowBounds) ? remove_empty(rows, context) : rows;
}

RelationPtr rewrite_by_cost(const RelationPtr& bound, bool orders_joins, const RewriteContext& context) {
  RelationPtr rows = before_ordering(bound, context);
  if (orders_joins) {
    const bool lifts = context.has(traits::kMovesProjections);
    if (RelationPtr ordered = order_joins(lifts ? lift_projections_over_joins(rows, context) : rows, context)) {
      rows = std::move(ordered);
      context.query.joins_reordered = true;
    }
  }
  rows = undo_swaps(merge_projections(rows));
  if (context.has(traits::kOrdersLimitedGroups)) rows = order_limited_groups(rows, context);
  return as_query(find_semi_joins(rows, context), context);
}

/// The rewrites that Hive needs even without its optimizer. `done` takes the place of `shared`.
RelationPtr rewrite_plainly(const RelationPtr& original, const RelationPtr& shared, const RelationPtr& done,
                            const RewriteContext& context) {
  if (original == shared) return done;
  const Rewrite rewrite = [&](const RelationPtr& part) { return rewrite_plainly(part, shared, done, context); };
  const RelationPtr relation = map_inputs(original, rewrite);
  const RelationPtr flat = map_subqueries(relation, rewrite);
  return flat ? join_subqueries(flat, context) : expand_set_operation(relation, context.columns());
}

BoundQuery rewritten(BoundQuery query, bool cost_based, const settings::Settings& settings) {
  const RewriteContext context{query, settings};
  query.cost_based = cost_based;
  const bool orders_joins = query.cost_based && has_joins_to_order(query, settings.version());
  const RelationPtr shared = query.shared_source;
  if (shared && query.cost_based) {
    const RelationPtr source = shared->is<Block>() ? shared->inputs.front() : shared;
    query.shared_source = as_block(rewrite_by_cost(source, orders_joins, context));
  } else if (shared) {
    query.shared_source = rewrite_plainly(shared, nullptr, nullptr, context);
  }
  for (Output& output : query.outputs) {
    output.rows = query.cost_based && !shared ? rewrite_by_cost(output.rows, orders_joins, context)
                                              : rewrite_plainly(output.rows, shared, query.shared_source, context);
  }
  return query;
}

}  // namespace

BoundQuery optimize(const BoundQuery& query, const settings::Settings& settings) {
  if (!is_optimized(query, settings)) return rewritten(query, false, settings);
  BoundQuery optimized = rewritten(query, true, settings);
  if (!is_refused_afterwards(optimized, settings)) return optimized;
  BoundQuery plain = rewritten(query, false, settings);
  // If Hive refuses that too, the statement is shown as it would run once the check is off.
  return is_refused_afterwards(plain, settings) ? optimized : plain;
}

}  // namespace advisor::logical
