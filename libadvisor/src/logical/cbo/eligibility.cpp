#include "logical/cbo/eligibility.h"

#include <algorithm>
#include <vector>

#include "logical/bind/validate/strict.h"
#include "logical/cbo/failures.h"
#include "logical/cbo/traits.h"
#include "logical/conversion.h"
#include "logical/predicate.h"
#include "logical/traverse.h"
#include "source/ascii.h"

namespace advisor::logical {
namespace {

/// Hive decides before it has looked into subquery expressions.
std::vector<const Relation*> outside_subqueries(const BoundQuery& query) {
  std::vector<const Relation*> found;
  if (query.shared_source) found.push_back(query.shared_source.get());
  for (const Output& output : query.outputs) found.push_back(output.rows.get());
  for (std::size_t next = 0; next < found.size(); ++next) {
    for (const RelationPtr& input : found[next]->inputs) {
      if (input != query.shared_source) found.push_back(input.get());
    }
  }
  return found;
}

bool takes_destination(const Destination& destination, Release version) {
  if (destination.kind == DestinationKind::TableStatistics) return false;
  const bool changes =
      destination.mode == WriteMode::Update || destination.mode == WriteMode::Delete || destination.cardinality_check;
  return !changes || traits::kTakesChangesAndLateralViews.has(version);
}

bool takes_lateral_view(const Generate& view, Release version) {
  if (view.outer) return false;
  const Expr& function = *view.function;
  const bool inlines =
      is_call(function, Op::Inline) && function.args.size() == 1 && is_call(*function.args[0], Op::Array);
  return (inlines ? traits::kTakesInlineRows : traits::kTakesChangesAndLateralViews).has(version);
}

bool takes(const Relation& relation, bool has_limit, Release version) {
  if (const auto* sort = relation.as<Sort>()) {
    if (!sort->distribute.empty() && traits::kTakesDistribution.has(version)) {
      const auto is_key = [](const OrderKey& key, const ExprPtr& value) { return same(*key.expr, *value); };
      // CLUSTER BY, unlike SORT BY, may have a LIMIT.
      return !has_limit || sort->order.empty() || std::ranges::equal(sort->order, sort->distribute, is_key);
    }
    return sort->total || (sort->distribute.empty() && !has_limit && traits::kTakesChangesAndLateralViews.has(version));
  }
  if (const auto* generate = relation.as<Generate>()) {
    return generate->lateral ? takes_lateral_view(*generate, version) : traits::kTakesTableFunctions.has(version);
  }
  if (const auto* values = relation.as<Values>()) return !values->dummy || traits::kTakesInlineRows.has(version);
  if (const auto* window = relation.as<Window>()) return !window->table_function;
  if (const auto* scan = relation.as<Scan>()) return !scan->sampled;
  return !relation.is<Transform>();
}

/// The FROM has to be a subquery, or a join whose columns the branches name one by one.
bool takes_shared_source(const BoundQuery& query) {
  if (const auto* block = query.shared_source->as<Block>()) return !block->view && block->cte.empty();
  return query.shared_source->is<Join>() && std::ranges::none_of(query.outputs, [](const Output& output) {
           return output.rows->is<Project>() && output.rows->as<Project>()->star;
         });
}

bool has_distinct_call(const Relation* relation) {
  while (!relation->is<Aggregate>() && !relation->is<Block>() && relation->inputs.size() == 1) {
    relation = relation->inputs.front().get();
  }
  const auto* aggregate = relation->as<Aggregate>();
  return aggregate != nullptr && std::ranges::any_of(aggregate->calls, &AggregateCall::distinct);
}

bool has_subquery_expression(const Relation* relation) {
  bool found = false;
  for_each_expr(*relation, [&](const ExprPtr& expr) { found = found || has_subquery(*expr); });
  return found;
}

bool has_null_safe_comparison(const BoundQuery& query) {
  bool found = false;
  const std::function<void(const Expr&)> look = [&](const Expr& part) {
    found = found || is_call(part, Op::NullSafeEqual);
  };
  for_each_relation(query, [&](const Relation& relation) {
    for_each_expr(relation, [&](const ExprPtr& expr) { for_each_part(*expr, look); });
  });
  return found;
}

/// What it finds only once it has started (CalciteSemanticException.UnsupportedFeature).
bool gives_up(const BoundQuery& query, Release version) {
  return query.idioms.loose_having || (!traits::kTakesNullSafeAndCoveredDistinct.has(version) &&
                                       (query.idioms.covered_distinct || has_null_safe_comparison(query)));
}

/// The joins that are written in the statement and its views, but not in subquery expressions.
std::size_t written_joins(const BoundQuery& query) {
  return static_cast<std::size_t>(std::ranges::count_if(outside_subqueries(query), &Relation::is<Join>));
}

}  // namespace

bool has_joins_to_order(const BoundQuery& query, Release version) {
  return written_joins(query) > 1 || (traits::kOrdersSubqueryJoins.has(version) &&
                                      std::ranges::any_of(outside_subqueries(query), has_subquery_expression));
}

bool is_refused_afterwards(const BoundQuery& optimized, const settings::Settings& settings) {
  if (!settings.flag("hive.strict.checks.cartesian.product")) return false;
  return std::ranges::any_of(outside_subqueries(optimized), [](const Relation* relation) {
    const auto* join = relation->as<Join>();
    return join != nullptr &&
           split_join_condition(join->condition, ColumnSet(relation->inputs[1]->output)).keys.empty();
  });
}

bool falls_back(const settings::Settings& settings) {
  return !source::iequals(settings.text(kFallbackStrategy), "never");
}

bool has_unsafe_join_key(const BoundQuery& query, const settings::Settings& settings) {
  const auto is_unsafe = [&](const ExprPtr& term) {
    return (is_call(*term, Op::Equal) || is_call(*term, Op::NullSafeEqual)) && term->args[0]->reads_columns &&
           term->args[1]->reads_columns && fails_type_safety(*term, settings.version());
  };
  const bool found = std::ranges::any_of(outside_subqueries(query), [&](const Relation* relation) {
    const auto* join = relation->as<Join>();
    return join != nullptr && std::ranges::any_of(conjuncts(join->condition), is_unsafe);
  });
  return found && binding::strict_check("hive.strict.checks.type.safety", settings);
}

const Relation* first_obstacle(const BoundQuery& query, Release version) {
  const std::vector<const Relation*> relations = outside_subqueries(query);
  const bool has_limit = std::ranges::any_of(relations, &Relation::is<Limit>);
  const auto found =
      std::ranges::find_if(relations, [&](const Relation* each) { return !takes(*each, has_limit, version); });
  return found != relations.end() ? *found : nullptr;
}

bool is_optimized(const BoundQuery& query, const settings::Settings& settings) {
  if (!settings.flag("hive.cbo.enable") || query.outputs.empty()) return false;
  const Release version = settings.version();
  if (gives_up(query, version) || (find_optimizer_failure(query, settings) && falls_back(settings))) return false;
  if (first_obstacle(query, version) != nullptr || !std::ranges::all_of(query.outputs, [&](const Output& output) {
        return takes_destination(output.destination, version);
      })) {
    return false;
  }
  if (query.shared_source) return traits::kTakesSharedSource.has(version) && takes_shared_source(query);
  if (traits::kTakesAnyQuery.has(version)) return true;
  return std::ranges::none_of(outside_subqueries(query), has_subquery_expression) &&
         (written_joins(query) > 1 || has_distinct_call(query.outputs.front().rows.get()));
}

}  // namespace advisor::logical
