#include "physical/partition_spread.h"

#include <algorithm>
#include <utility>
#include <vector>

#include "logical/fold.h"
#include "physical/lineage.h"
#include "physical/volume.h"

namespace advisor::physical {
namespace {

using logical::ExprKind;
using logical::ExprPtr;
using logical::OperatorGraph;
using logical::OperatorId;
namespace op = logical::op;

/// Hive converts a value to its partition key's type, which keeps different values apart.
Lineage trace_through_casts(const OperatorGraph& graph, OperatorId at, const ExprPtr& expr) {
  Lineage value = trace(graph, at, expr);
  while (logical::is_call(*value.expr, "cast") && !graph[value.source].parents.empty()) {
    value = trace(graph, graph[value.source].parents.front(), value.expr->args.front());
  }
  return value;
}

/// The number of values of `pmod(x, n)` or `x % n`, as used for a hash bucket.
std::optional<double> modulus(const logical::Expr& expr) {
  if (logical::is_call(expr, "abs") && !expr.args.empty()) return modulus(*expr.args.front());
  if ((!logical::is_call(expr, "pmod") && !logical::is_call(expr, "%")) || expr.args.size() != 2) return std::nullopt;
  const std::optional<double> count = logical::numeric_value(*expr.args.back());
  return count >= 1 ? count : std::nullopt;
}

/// Whether rows with equal partition values have equal values of `expr`.
bool is_determined(const logical::Expr& expr, const std::vector<Lineage>& values) {
  if (std::ranges::any_of(values, [&](const Lineage& value) { return logical::same(*value.expr, expr); })) return true;
  return expr.kind != ExprKind::Column && expr.deterministic &&
         std::ranges::all_of(expr.args, [&](const ExprPtr& arg) { return is_determined(*arg, values); });
}

std::optional<std::int64_t> writers_per_partition(const OperatorGraph& graph, OperatorId id,
                                                  const std::vector<Lineage>& values) {
  const auto& shuffle = *graph[id].as<op::ReduceSink>();
  if (shuffle.random || shuffle.partition_by.empty()) return std::nullopt;
  double writers = 1;
  for (const ExprPtr& key : shuffle.partition_by) {
    const ExprPtr origin = trace_through_casts(graph, graph[id].parents.front(), key).expr;
    if (is_determined(*origin, values)) continue;
    const std::optional<double> count = modulus(*origin);
    if (!count) return std::nullopt;
    writers *= *count;
  }
  return whole(writers);
}

const op::TableScan* scan_partitioned_by(const OperatorGraph& graph, const Lineage& value) {
  const auto* node = graph[value.source].as<op::TableScan>();
  if (node == nullptr || value.expr->kind != ExprKind::Column) return nullptr;
  const auto& keys = node->scan.partition_keys;
  return std::ranges::find(keys, value.expr->column) != keys.end() ? node : nullptr;
}

/// Whether the value is read from partition keys, or from a union, whose branches often each supply their own.
bool follows_input(const OperatorGraph& graph, const Lineage& value) {
  const logical::Operator& node = graph[value.source];
  if (node.is<op::Union>() || scan_partitioned_by(graph, value) != nullptr) return true;
  if (value.expr->kind != ExprKind::Call || node.parents.empty()) return false;
  return std::ranges::any_of(logical::columns_of(*value.expr), [&](logical::ColumnId column) {
    return scan_partitioned_by(graph, trace(graph, node.parents.front(), logical::column_ref(column, graph.columns))) !=
           nullptr;
  });
}

/// How many different values there are before any filter, if the tables' descriptions tell.
std::optional<double> distinct_values(const Context& context, const Lineage& value) {
  if (const auto count = modulus(*value.expr)) return count;
  if (value.expr->type.kind == catalog::TypeKind::Boolean) return 2;
  const auto* node = context.graph[value.source].as<op::TableScan>();
  if (node == nullptr || value.expr->kind != ExprKind::Column) return std::nullopt;
  if (node->values) return static_cast<double>(node->values->rows);
  if (!node->scan.table) return std::nullopt;
  if (scan_partitioned_by(context.graph, value) != nullptr) {
    const auto partitions = context.estimates.inputs.at(value.source).partitions;
    return partitions ? std::optional(static_cast<double>(*partitions)) : std::nullopt;
  }
  const auto& columns = node->scan.table->columns;
  const auto column =
      std::ranges::find(columns, context.graph.columns[value.expr->column].name, &catalog::Column::name);
  if (column == columns.end() || !column->statistics || !column->statistics->distinct) return std::nullopt;
  return static_cast<double>(*column->statistics->distinct + (column->statistics->nulls > 0 ? 1 : 0));
}

/// Whether every row of the scan reaches the sink, so that every value does.
bool keeps_every_value(const OperatorGraph& graph, OperatorId sink, OperatorId scan) {
  OperatorId at = sink;
  while (graph[at].parents.size() == 1 && !graph[at].is<op::Filter>() && !graph[at].is<op::Limit>()) {
    at = graph[at].parents.front();
  }
  return at == scan && !graph[scan].as<op::TableScan>()->values;
}

Interval count_partitions(const Context& context, OperatorId sink, const std::vector<Lineage>& values) {
  Interval partitions{1, 1};
  std::vector<OperatorId> partitioned_scans;
  for (const Lineage& value : values) {
    const std::optional<double> distinct = distinct_values(context, value);
    if (!distinct) {
      partitions.max.reset();
      continue;
    }
    bool all_values =
        context.graph[value.source].is<op::TableScan>() && keeps_every_value(context.graph, sink, value.source);
    if (const op::TableScan* node = scan_partitioned_by(context.graph, value)) {
      // A scan's partitions count the combinations of all its keys.
      if (std::ranges::find(partitioned_scans, value.source) != partitioned_scans.end()) continue;
      partitioned_scans.push_back(value.source);
      const auto keys_used = std::ranges::count_if(
          values, [&](const Lineage& other) { return scan_partitioned_by(context.graph, other) == node; });
      all_values &= keys_used == std::ssize(node->scan.partition_keys);
    }
    if (all_values) partitions.min = std::max(partitions.min, whole(*distinct));
    if (partitions.max) partitions.max = whole(static_cast<double>(*partitions.max) * std::max(*distinct, 1.0));
  }
  return partitions;
}

}  // namespace

PartitionSpread spread_partitions(const Context& context, OperatorId sink, std::optional<OperatorId> shuffle) {
  const OperatorGraph& graph = context.graph;
  const logical::Operator& node = graph[sink];
  const logical::Destination& destination = graph.destinations[node.as<op::FileSink>()->destination];
  const auto dynamic = std::ranges::count_if(destination.partition, [](const auto& key) { return !key.value; });

  PartitionSpread spread{.dynamic_keys = std::min(static_cast<std::size_t>(dynamic), node.output.size())};
  std::vector<Lineage> values;
  for (std::size_t i = node.output.size() - spread.dynamic_keys; i < node.output.size(); ++i) {
    Lineage value = trace_through_casts(graph, sink, logical::column_ref(node.output[i], graph.columns));
    if (!logical::is_constant(*value.expr)) values.push_back(std::move(value));
  }
  spread.partitions = count_partitions(context, sink, values);
  spread.varies = !values.empty();
  if (shuffle) {
    spread.most_writers = writers_per_partition(graph, *shuffle, values);
  } else {
    spread.follows_input =
        std::ranges::any_of(values, [&](const Lineage& value) { return follows_input(graph, value); });
  }
  return spread;
}

}  // namespace advisor::physical
