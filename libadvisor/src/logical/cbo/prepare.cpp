#include "logical/cbo/prepare.h"

#include <algorithm>
#include <utility>

#include "logical/cbo/build.h"
#include "logical/cbo/set_operations.h"
#include "logical/cbo/subquery_joins.h"
#include "logical/conversion.h"
#include "logical/operator_parts.h"

namespace advisor::logical {
namespace {

/// The query without its own ORDER BY, unless that has a LIMIT (SemanticAnalyzer.removeOBInSubQuery).
RelationPtr unordered(const RelationPtr& query) {
  if (query->is<Sort>()) return query->inputs.front();
  return query->is<Project>() || query->is<SetOperation>() ? map_inputs(query, unordered) : query;
}

/// Hive looks no deeper than the statement's own subqueries, among which are the branches of its union.
RelationPtr with_unordered_subqueries(const RelationPtr& relation) {
  if (relation->is<Block>() || relation->is<SetOperation>()) return map_inputs(relation, unordered);
  return map_inputs(relation, with_unordered_subqueries);
}

bool is_intersect(const Relation& relation, bool all) {
  const auto* set = relation.as<SetOperation>();
  return set != nullptr && set->kind == SetKind::Intersect && set->all == all;
}

// HiveIntersectMergeRule
RelationPtr merge_intersects(const RelationPtr& relation) {
  const auto* set = relation->as<SetOperation>();
  if (set == nullptr || set->kind != SetKind::Intersect) return relation;
  std::vector<RelationPtr> inputs;
  for (const RelationPtr& input : relation->inputs) {
    const Relation* inner = input.get();
    while (inner->is<Block>() || (inner->is<Project>() && inner->output == inner->inputs.front()->output)) {
      inner = inner->inputs.front().get();
    }
    if (is_intersect(*inner, set->all)) {
      inputs.insert(inputs.end(), inner->inputs.begin(), inner->inputs.end());
    } else {
      inputs.push_back(input);
    }
  }
  return with_inputs(relation, std::move(inputs));
}

RelationPtr with_converted_branches(const RelationPtr& set, Columns& columns) {
  return map_inputs(set, [&](const RelationPtr& branch) {
    std::vector<Assignment> items;
    for (std::size_t i = 0; i < set->output.size(); ++i) {
      const catalog::Type type = columns[set->output[i]].type;
      const ExprPtr value = i < branch->output.size() ? column_ref(branch->output[i], columns) : null_of(type);
      items.push_back(assigned(converted(value, type), columns));
    }
    return assigned_columns(items) == branch->output ? branch : projected(branch, std::move(items));
  });
}

RelationPtr expand(const RelationPtr& root, const RewriteContext& context) {
  return bottom_up(bottom_up(root, merge_intersects), [&](const RelationPtr& relation) {
    if (relation->is<Block>()) return relation->inputs.front();
    if (relation->is<SetOperation>()) {
      return expand_set_operation(with_converted_branches(relation, context.columns()), context.columns());
    }
    const RelationPtr flat = map_subqueries(relation, [&](const RelationPtr& each) { return expand(each, context); });
    return flat ? join_subqueries_by_cost(flat, context) : relation;
  });
}

}  // namespace

RelationPtr prepare(const RelationPtr& root, const RewriteContext& context) {
  const bool unorders = context.settings.flag("hive.remove.orderby.in.subquery");
  return expand(unorders ? with_unordered_subqueries(root) : root, context);
}

}  // namespace advisor::logical
