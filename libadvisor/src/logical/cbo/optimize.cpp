#include "logical/cbo/optimize.h"

#include <utility>

#include "logical/cbo/build.h"
#include "logical/cbo/eligibility.h"
#include "logical/cbo/plain_subqueries.h"
#include "logical/cbo/rules.h"
#include "logical/cbo/set_operations.h"
#include "logical/cbo/traits.h"

namespace advisor::logical {
namespace {

/// The rewrites that Hive needs even without its optimizer. `done` takes the place of `shared`.
RelationPtr rewrite_plainly(const RelationPtr& original, const RelationPtr& shared, const RelationPtr& done,
                            const RewriteContext& context) {
  if (original == shared) return done;
  const Rewrite rewrite = [&](const RelationPtr& part) { return rewrite_plainly(part, shared, done, context); };
  const RelationPtr relation = map_inputs(original, rewrite);
  const RelationPtr flat = map_subqueries(relation, rewrite);
  return flat ? join_subqueries(flat, context) : expand_set_operation(relation, context.columns());
}

BoundQuery rewritten(BoundQuery query, bool cost_based, const settings::Settings& settings, const Trace* trace) {
  const RewriteContext context{query, settings, cost_based && has_joins_to_order(query, settings.version())};
  query.cost_based = cost_based;
  const RelationPtr shared = query.shared_source;
  if (shared && query.cost_based) {
    const RelationPtr source = shared->is<Block>() ? shared->inputs.front() : shared;
    query.shared_source = as_block(apply_rules(source, context, trace));
  } else if (shared) {
    query.shared_source = rewrite_plainly(shared, nullptr, nullptr, context);
  }
  for (Output& output : query.outputs) {
    output.rows = query.cost_based && !shared ? apply_rules(output.rows, context, trace)
                                              : rewrite_plainly(output.rows, shared, query.shared_source, context);
  }
  return query;
}

}  // namespace

BoundQuery optimize(const BoundQuery& query, const settings::Settings& settings, const Trace* trace) {
  if (!is_optimized(query, settings) || (has_unsafe_join_key(query, settings) && falls_back(settings)))
    return rewritten(query, false, settings, trace);
  BoundQuery optimized = rewritten(query, true, settings, trace);
  if (traits::kFailsWithoutStatistics.has(settings.version()) && has_joins_to_order(query, settings.version()) &&
      !optimized.joins_reordered) {
    return rewritten(query, false, settings, trace);
  }
  if (!is_refused_afterwards(optimized, settings)) return optimized;
  BoundQuery plain = rewritten(query, false, settings, trace);
  // If Hive refuses that too, the statement is shown as it would run once the check is off.
  return is_refused_afterwards(plain, settings) ? optimized : plain;
}

}  // namespace advisor::logical
