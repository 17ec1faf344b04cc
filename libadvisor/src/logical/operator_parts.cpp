#include "logical/operator_parts.h"

#include <algorithm>

#include "logical/substitute.h"

namespace advisor::logical {
namespace {

template <typename Item, typename Function>
auto mapped(const std::vector<Item>& items, Function function) {
  std::vector<decltype(function(items.front()))> results;
  results.reserve(items.size());
  for (const Item& item : items) results.push_back(function(item));
  return results;
}

}  // namespace

std::vector<Assignment> passed_on(const std::vector<ColumnId>& passed, const Columns& columns) {
  return mapped(passed, [&](ColumnId column) { return Assignment{column, column_ref(column, columns)}; });
}

std::vector<ColumnId> assigned_columns(const std::vector<Assignment>& items) {
  return mapped(items, [](const Assignment& item) { return item.column; });
}

std::vector<ExprPtr> assigned_exprs(const std::vector<Assignment>& items) {
  return mapped(items, [](const Assignment& item) { return item.expr; });
}

std::vector<OrderKey> ascending(const std::vector<ExprPtr>& exprs) {
  return mapped(exprs, [](const ExprPtr& expr) { return OrderKey{expr}; });
}

std::vector<ExprPtr> key_exprs(const std::vector<OrderKey>& keys) {
  return mapped(keys, [](const OrderKey& key) { return key.expr; });
}

std::vector<ColumnId> aggregate_output(const Aggregate& aggregate) {
  std::vector<ColumnId> output = assigned_columns(aggregate.keys);
  if (aggregate.grouping_id) output.push_back(*aggregate.grouping_id);
  for (const AggregateCall& call : aggregate.calls) output.push_back(call.column);
  return output;
}

std::vector<ExprPtr> distinct_arguments(const Aggregate& aggregate) {
  std::vector<ExprPtr> arguments;
  for (const AggregateCall& call : aggregate.calls) {
    if (call.distinct) arguments.insert(arguments.end(), call.args.begin(), call.args.end());
  }
  remove_repeats(arguments);
  return arguments;
}

op::ReduceSink aggregation_shuffle(const std::vector<ExprPtr>& keys, const std::vector<ExprPtr>& distinct,
                                   op::ShuffleCause cause) {
  op::ReduceSink sink{.cause = cause, .keys = ascending(keys), .partition_by = keys};
  const ExprSet grouped(keys.begin(), distinct.empty() ? keys.begin() : keys.end());
  for (const ExprPtr& argument : distinct) {
    if (!grouped.contains(argument)) sink.keys.push_back({argument});
  }
  sink.distinct_keys = sink.keys.size() - keys.size();
  if (keys.empty()) sink.reducers = 1;
  return sink;
}

Aggregate combining_step(const Aggregate& aggregate, const Columns& columns) {
  Aggregate step = aggregate;
  step.keys = passed_on(assigned_columns(aggregate.keys), columns);
  for (AggregateCall& call : step.calls) {
    call.args = {column_ref(call.column, columns)};
    call.distinct = false;
  }
  return step;
}

bool is_outer(JoinKind kind) { return kind == JoinKind::Left || kind == JoinKind::Right || kind == JoinKind::Full; }

bool has_outer_join(const op::Join& join) {
  return std::ranges::any_of(join.conditions, is_outer, &op::JoinCondition::kind);
}

std::size_t dynamic_key_count(const Destination& destination) {
  return std::ranges::count(destination.partition, nullptr, &PartitionValue::value);
}

}  // namespace advisor::logical
