#include "logical/cbo/bounds.h"

#include <algorithm>
#include <utility>

#include "logical/cbo/build.h"
#include "logical/fold.h"
#include "logical/operator_parts.h"

namespace advisor::logical {
namespace {

bool only_renames(const Relation& relation) {
  const auto reads = [](const Assignment& item, ColumnId column) {
    return item.expr->kind == ExprKind::Column && item.expr->column == column;
  };
  return relation.is<Project>() && std::ranges::equal(relation.as<Project>()->items, relation.inputs[0]->output, reads);
}

class EmptyRemoval {
 public:
  explicit EmptyRemoval(const RewriteContext& context) : context_(context) {}

  RelationPtr or_no_rows(const RelationPtr& relation) const {
    if (RelationPtr rows = prune(relation)) return rows;
    const RelationPtr one_row = make_relation(Values{.dummy = true}, {});
    return make_relation(Limit{0}, {projected(one_row, nulls(relation->output))});
  }

 private:
  std::vector<Assignment> nulls(const std::vector<ColumnId>& columns) const {
    std::vector<Assignment> items;
    items.reserve(columns.size());
    for (const ColumnId column : columns) items.push_back({column, null_of(context_.columns()[column].type)});
    return items;
  }

  /// Null if the relation has no rows.
  RelationPtr prune(const RelationPtr& relation) const {
    if (relation->inputs.empty()) return relation;
    if (relation->is<Join>()) return prune_join(relation);
    if (relation->is<SetOperation>()) return prune_union(relation);
    const auto* filter = relation->as<Filter>();
    const auto* limit = relation->as<Limit>();
    if ((filter != nullptr && truth(*filter->predicate) == false) || (limit != nullptr && limit->rows == 0)) return {};
    const auto* aggregate = relation->as<Aggregate>();
    if (aggregate != nullptr && aggregate->keys.empty())
      return with_inputs(relation, {or_no_rows(relation->inputs[0])});
    RelationPtr input = prune(relation->inputs.front());
    return input ? with_inputs(relation, {std::move(input)}) : nullptr;
  }

  RelationPtr prune_join(const RelationPtr& relation) const {
    const JoinKind kind = relation->as<Join>()->kind;
    RelationPtr left = prune(relation->inputs[0]);
    RelationPtr right = prune(relation->inputs[1]);
    if (left && right) return with_inputs(relation, {std::move(left), std::move(right)});
    if (kind == JoinKind::Anti) return left;
    const RelationPtr& kept = left ? left : right;
    if (!kept || (kind != JoinKind::Full && kind != (left ? JoinKind::Left : JoinKind::Right))) return {};
    std::vector<Assignment> items = passed_on(kept->output, context_.columns());
    const std::vector<Assignment> padding = nulls(relation->inputs[left ? 1 : 0]->output);
    items.insert(left ? items.end() : items.begin(), padding.begin(), padding.end());
    return projected(kept, std::move(items));
  }

  RelationPtr prune_union(const RelationPtr& relation) const {
    std::vector<RelationPtr> branches;
    for (const RelationPtr& input : relation->inputs) {
      if (RelationPtr branch = prune(input)) branches.push_back(std::move(branch));
    }
    return branches.empty() ? nullptr : union_of(*relation, std::move(branches), context_.columns());
  }

  const RewriteContext& context_;
};

}  // namespace

std::optional<std::int64_t> most_rows(const Relation& relation) {
  if (const auto* values = relation.as<Values>()) return values->rows;
  if (relation.inputs.size() != 1 || relation.is<Generate>() || relation.is<Transform>()) return std::nullopt;
  if (const auto* aggregate = relation.as<Aggregate>()) {
    if (aggregate->grouping_sets > 0) return std::nullopt;
    if (std::ranges::all_of(aggregate->keys, [](const Assignment& key) { return is_constant(*key.expr); })) return 1;
  }
  const std::optional<std::int64_t> below = most_rows(*relation.inputs.front());
  const auto* limit = relation.as<Limit>();
  return limit != nullptr && limit->rows ? std::min(*limit->rows, below.value_or(*limit->rows)) : below;
}

bool is_grouped_by(const Relation& relation, const ColumnSet& columns) {
  if (const auto* aggregate = relation.as<Aggregate>()) {
    return std::ranges::all_of(aggregate->keys, [&](const Assignment& key) { return columns.contains(key.column); });
  }
  return relation.inputs.size() == 1 && !relation.is<Generate>() && is_grouped_by(*relation.inputs.front(), columns);
}

RelationPtr remove_idle_sorts(const RelationPtr& root) {
  return bottom_up(root, [](const RelationPtr& relation) {
    if (!relation->is<Sort>() && !relation->is<Limit>()) return relation;
    const RelationPtr& input = relation->inputs.front();
    const std::optional<std::int64_t> rows = most_rows(*input);
    if (!rows) return relation;
    const auto* limit = relation->as<Limit>();
    const bool idle = limit == nullptr ? *rows <= 1 && relation->as<Sort>()->total
                                       : limit->offset == 0 && limit->rows >= rows && !input->is<Sort>();
    return idle ? input : relation;
  });
}

RelationPtr order_limited_groups(const RelationPtr& root, const RewriteContext& context) {
  return bottom_up(root, [&](const RelationPtr& relation) {
    if (!relation->is<Limit>()) return relation;
    const RelationPtr& input = relation->inputs.front();
    const Relation& below = only_renames(*input) ? *input->inputs[0] : *input;
    const auto* aggregate = below.as<Aggregate>();
    if (aggregate == nullptr || aggregate->calls.empty() || aggregate->keys.empty()) return relation;
    Sort sort{.total = true};
    for (std::size_t i = 0; i < aggregate->keys.size(); ++i) sort.order.push_back({context.read(input->output[i])});
    return with_inputs(relation, {make_relation(std::move(sort), {input}, relation->range)});
  });
}

RelationPtr remove_empty(const RelationPtr& root, const RewriteContext& context) {
  return EmptyRemoval(context).or_no_rows(root);
}

}  // namespace advisor::logical
