#include <algorithm>

#include "logical/estimate/pruning.h"
#include "logical/operator_parts.h"
#include "logical/passes/lineage.h"
#include "logical/passes/passes.h"
#include "logical/traits.h"

namespace advisor::logical {
namespace {

bool computes_nothing(const op::Select& select) {
  return std::ranges::all_of(select.items, [](const Assignment& item) {
    return item.expr->kind == ExprKind::Column || is_constant(*item.expr);
  });
}

/// The map-side step, if the whole query is one aggregation of all the rows of a scan.
std::optional<OperatorId> lone_aggregation(const OperatorGraph& graph) {
  if (graph.scans.size() != 1 || graph.destinations.size() != 1 ||
      graph.destinations[0].kind != DestinationKind::Result) {
    return std::nullopt;
  }
  std::vector<OperatorId> steps;
  for (const OperatorId id : graph.ids()) {
    if (graph[id].is<op::TableScan>() || graph[id].is<op::FileSink>()) continue;
    const auto* select = graph[id].as<op::Select>();
    if (select == nullptr || !computes_nothing(*select)) steps.push_back(id);
  }
  const auto* first = steps.size() == 3 ? graph[steps[0]].as<op::GroupBy>() : nullptr;
  if (first == nullptr || !graph[steps[1]].is<op::ReduceSink>() || !graph[steps[2]].is<op::GroupBy>())
    return std::nullopt;
  const auto constant = [](const Assignment& key) { return is_constant(*key.expr); };
  return std::ranges::all_of(first->aggregate.keys, constant) ? std::optional(steps[0]) : std::nullopt;
}

bool is_trusted(const catalog::Table& table, Release version) {
  return table.storage_handler.empty() &&
         (table.kind != catalog::TableKind::External || traits::kAnswersExternalFromStatistics.has(version)) &&
         (table.transactional == catalog::Transactional::No || traits::kAnswersAcidFromStatistics.has(version));
}

bool statistics_answer(const AggregateCall& call, const std::vector<ExprPtr>& args, const catalog::Table& table,
                       const Columns& columns) {
  if (call.distinct || args.size() > 1) return false;
  if (args.empty() || is_constant(*args[0])) return call.function == "count" || call.function == "sum";
  if (args[0]->kind != ExprKind::Column) return false;
  const auto column = std::ranges::find(table.columns, columns[args[0]->column].name, &catalog::Column::name);
  if (column == table.columns.end() || !column->statistics) return false;
  const catalog::Type& type = column->type;
  const bool has_range =
      (type.is_numeric() && type.kind != catalog::TypeKind::Decimal) || type.kind == catalog::TypeKind::Date;
  if (call.function == "min" || call.function == "max") return has_range;
  return call.function == "count" &&
         (has_range || type.kind == catalog::TypeKind::String || type.kind == catalog::TypeKind::Boolean ||
          type.kind == catalog::TypeKind::Binary);
}

}  // namespace

void answer_from_statistics(OperatorGraph& graph, const settings::Settings& settings) {
  const std::optional<OperatorId> first = lone_aggregation(graph);
  if (!first) return;
  const op::TableScan& scan = *graph[graph.scans.front()].as<op::TableScan>();
  if (scan.values || scan.scan.written_by || scan.scan.sampled) return;
  const catalog::Table unknown;
  const catalog::Table& table = scan.scan.table ? *scan.scan.table : unknown;
  if (!is_trusted(table, settings.version())) return;

  for (const AggregateCall& call : graph[*first].as<op::GroupBy>()->aggregate.calls) {
    const auto args = trace(graph, call.args, *first, graph.scans.front());
    if (!args || !statistics_answer(call, *args, table, graph.columns)) return;
  }
  graph.answerable_scan = graph[graph.scans.front()].origin.id;
  if (!table.described_at) {
    graph.assumptions.push_back("The statistics of " + scan.scan.name +
                                " are taken to be stale; if they are current, Hive answers from them without a job.");
    return;
  }
  const ScanInput input = prune(scan.scan, scan.partition_filter);
  const auto accurate = [](const catalog::Partition* partition) { return partition->statistics.accurate; };
  graph.answered_from_statistics = input.partitions_listed && !table.partition_keys.empty()
                                       ? std::ranges::all_of(input.known_partitions, accurate)
                                       : table.statistics.accurate;
}

}  // namespace advisor::logical
