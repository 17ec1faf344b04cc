#include "logical/cbo/prepare.h"

#include <algorithm>
#include <utility>

#include "logical/cbo/build.h"
#include "logical/cbo/plain_subqueries.h"
#include "logical/cbo/set_operations.h"
#include "logical/cbo/simplify.h"
#include "logical/cbo/subquery_joins.h"
#include "logical/conversion.h"
#include "logical/operator_parts.h"
#include "logical/substitute.h"
#include "logical/traverse.h"

namespace advisor::logical {
namespace {

/// The query without its own ORDER BY, unless that has a LIMIT (SemanticAnalyzer.removeOBInSubQuery).
RelationPtr unordered(const RelationPtr& query, const RewriteContext& context) {
  if (query->is<Sort>()) {
    context.query.dropped_sorts.push_back(query->origin);
    return query->inputs.front();
  }
  if (!query->is<Project>() && !query->is<SetOperation>()) return query;
  return map_inputs(query, [&](const RelationPtr& input) { return unordered(input, context); });
}

/// Hive looks no deeper than the statement's own subqueries, among which are the branches of its union.
RelationPtr with_unordered_subqueries(const RelationPtr& relation, const RewriteContext& context) {
  const auto rewrite = relation->is<Block>() || relation->is<SetOperation>() ? unordered : with_unordered_subqueries;
  return map_inputs(relation, [&](const RelationPtr& input) { return rewrite(input, context); });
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

/// Makes `types` hold the values of `rows` too. Returns whether that took another kind of type for a known one.
bool widen(std::vector<catalog::Type>& types, const Relation& rows, const Columns& columns) {
  using catalog::TypeKind;
  bool changed = false;
  for (std::size_t i = 0; i < std::min(types.size(), rows.output.size()); ++i) {
    const TypeKind before = types[i].kind;
    types[i] = common_type(types[i], columns[rows.output[i]].type);
    changed = changed || (types[i].kind != before && before != TypeKind::Unknown && types[i].kind != TypeKind::Unknown);
  }
  return changed;
}

/// Branches are united from the left, and a conversion of the rows so far keeps their union apart from the next.
RelationPtr nested_at_conversions(const RelationPtr& set, Columns& columns) {
  constexpr int kMostLevels = 16;
  if (set->inputs.size() < 3) return set;
  std::vector<catalog::Type> types(set->output.size(), {catalog::TypeKind::Void});
  std::vector<RelationPtr> branches;
  int levels = 0;
  for (const RelationPtr& input : set->inputs) {
    const std::vector<catalog::Type> so_far = types;
    if (widen(types, *input, columns) && branches.size() > 1 && ++levels < kMostLevels) {
      std::vector<ColumnId> output;
      output.reserve(so_far.size());
      for (std::size_t i = 0; i < so_far.size(); ++i)
        output.push_back(add_column(columns, columns[set->output[i]].name, so_far[i]));
      branches = {with_converted_branches(union_all(branches, std::move(output), set->origin), columns)};
    }
    branches.push_back(input);
  }
  return with_inputs(set, std::move(branches));
}

bool is_idle_cast(const Expr& expr) {
  return is_call(expr, Op::Cast) && expr.type.kind != catalog::TypeKind::Unknown && expr.type == expr.args[0]->type;
}

ExprPtr without_idle_casts(const ExprPtr& expr) {
  return replace(expr,
                 [](const ExprPtr& part) { return is_idle_cast(*part) ? without_idle_casts(part->args[0]) : nullptr; });
}

RelationPtr without_idle_casts(const RelationPtr& relation) {
  bool found = false;
  for_each_expr(*relation, [&](const ExprPtr& expr) {
    for_each_part(*expr, [&](const Expr& part) { found = found || is_idle_cast(part); });
  });
  return found ? with_exprs(relation, [](const ExprPtr& expr) { return without_idle_casts(expr); }) : relation;
}

RelationPtr factored(const RelationPtr& relation) {
  const auto* filter = relation->as<Filter>();
  if (filter == nullptr) return relation;
  const Terms written = conjuncts(filter->predicate);
  Terms terms = with_common_factors(written);
  return terms == written ? relation : filtered(relation->inputs.front(), std::move(terms), relation->origin);
}

RelationPtr expand(const RelationPtr& root, const RewriteContext& context) {
  return bottom_up(bottom_up(root, merge_intersects), [&](const RelationPtr& written) {
    RelationPtr relation = factored(without_idle_casts(written));
    if (relation->is<Block>()) return relation->inputs.front();
    if (const auto* set = relation->as<SetOperation>()) {
      const RelationPtr nested =
          set->kind == SetKind::Union ? nested_at_conversions(relation, context.columns()) : relation;
      return expand_set_operation(with_converted_branches(nested, context.columns()), context.columns());
    }
    const RelationPtr flat = map_subqueries(relation, [&](const RelationPtr& each) { return expand(each, context); });
    if (!flat) return relation;
    if (context.has(traits::kRemovesSubqueriesByRule)) return join_subqueries_by_cost(flat, context);
    return expand(join_subqueries(flat, context), context);
  });
}

}  // namespace

RelationPtr prepare(const RelationPtr& root, const RewriteContext& context) {
  const bool unorders = context.settings.flag("hive.remove.orderby.in.subquery");
  return expand(unorders ? with_unordered_subqueries(root, context) : root, context);
}

}  // namespace advisor::logical
