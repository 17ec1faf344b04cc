#include "physical/records.h"

#include <unordered_set>

namespace advisor::physical {

using logical::OperatorId;
namespace op = logical::op;

std::vector<ScanRecord> scan_records(const Context& context) {
  std::vector<ScanRecord> records;
  for (const OperatorId id : context.graph.scans) {
    const auto& node = *context.graph[id].as<op::TableScan>();
    if (node.values || node.materialized) continue;
    const logical::ScanInput& input = context.estimates.inputs.at(id);
    records.push_back({.id = id,
                       .range = context.graph[id].range,
                       .table = node.scan.name,
                       .partitioned = node.scan.table && !node.scan.table->partition_keys.empty(),
                       .pruned = input.pruned,
                       .bytes = input.statistics.total_bytes});
  }
  return records;
}

std::vector<ShuffleRecord> shuffle_records(const Context& context, const std::vector<JoinDecision>& joins) {
  std::unordered_set<OperatorId> unshuffled;
  for (const JoinDecision& join : joins) {
    if (join.strategy != JoinStrategy::Shuffle && join.strategy != JoinStrategy::DynamicHash)
      unshuffled.insert(join.id);
  }
  std::vector<ShuffleRecord> records;
  for (OperatorId id = 0; id < context.graph.operators.size(); ++id) {
    const logical::Operator& node = context.graph[id];
    const auto* shuffle = node.as<op::ReduceSink>();
    if (shuffle == nullptr || node.children.empty() || unshuffled.contains(node.children.front())) continue;
    records.push_back({.id = id,
                       .range = node.range,
                       .cause = shuffle->cause,
                       .bytes = context.estimates[id].known_bytes(),
                       .single_reducer = shuffle->reducers == 1});
  }
  return records;
}

}  // namespace advisor::physical
