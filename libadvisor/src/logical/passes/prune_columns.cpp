#include <algorithm>
#include <utility>

#include "logical/operator_parts.h"
#include "logical/passes/passes.h"
#include "logical/predicate.h"

namespace advisor::logical {
namespace {

/// Collects the columns that an operator's own expressions read.
class Reads {
 public:
  explicit Reads(std::vector<ColumnId>& columns) : columns_(columns) {}

  void operator()(const op::Filter& filter) const { add(filter.predicate); }
  void operator()(const op::Select& select) const { add(select.items); }
  void operator()(const op::ReduceSink& sink) const {
    add(sink.keys);
    add(sink.partition_by);
  }
  void operator()(const op::GroupBy& group) const {
    add(group.aggregate.keys);
    add(group.aggregate.calls);
    if (group.aggregate.grouping_id && !group.expands_sets) columns_.push_back(*group.aggregate.grouping_id);
  }
  void operator()(const op::Join& join) const {
    if (join.residual) add(join.residual);
  }
  void operator()(const op::Ptf& ptf) const { add(ptf.calls); }
  void operator()(const op::Udtf& udtf) const { add(udtf.generate.function); }
  void operator()(const op::Script& script) const { add(script.args); }
  template <typename Node>
  void operator()(const Node& /*reads_nothing*/) const {}

 private:
  void add(const ExprPtr& expr) const {
    if (expr->kind == ExprKind::Column) columns_.push_back(expr->column);
    add(expr->args);
  }
  void add(const Assignment& item) const { add(item.expr); }
  void add(const OrderKey& key) const { add(key.expr); }
  void add(const AggregateCall& call) const { add(call.args); }
  void add(const WindowCall& window) const {
    add(window.call);
    add(window.partition_by);
    add(window.order_by);
  }
  template <typename Item>
  void add(const std::vector<Item>& items) const {
    for (const Item& item : items) add(item);
  }

  std::vector<ColumnId>& columns_;
};

void keep_only(std::vector<ColumnId>& columns, const ColumnSet& kept) {
  std::erase_if(columns, [&](ColumnId column) { return !kept.contains(column); });
}

/// Narrows an operator to what its children need, and returns what it then needs of its parents.
std::vector<ColumnId> narrow(Operator& current, std::vector<ColumnId> needed) {
  if (current.is<op::FileSink>()) return current.output;
  if (auto* select = current.as<op::Select>()) {
    const ColumnSet wanted(std::exchange(needed, {}));
    std::erase_if(select->items, [&](const Assignment& item) { return !wanted.contains(item.column); });
    current.output = assigned_columns(select->items);
  } else if (current.is<op::GroupBy>() || current.is<op::Script>()) {
    needed.clear();
  } else if (current.is<op::Join>() || current.is<op::Union>() || current.is<op::TableScan>()) {
    keep_only(current.output, ColumnSet(needed));
    needed = current.output;
  } else if (const auto* udtf = current.as<op::Udtf>()) {
    std::vector<ColumnId> kept = needed;
    kept.insert(kept.end(), udtf->generate.generated.begin(), udtf->generate.generated.end());
    keep_only(current.output, ColumnSet(std::move(kept)));
  }
  std::visit(Reads(needed), current.node);
  if (current.is<op::ReduceSink>()) {
    keep_only(current.output, ColumnSet(needed));
    needed = current.output;
  }
  std::ranges::sort(needed);
  needed.erase(std::unique(needed.begin(), needed.end()), needed.end());
  return needed;
}

}  // namespace

void prune_columns(OperatorGraph& graph) {
  std::vector<std::vector<ColumnId>> needed(graph.operators.size());
  for (auto id = static_cast<OperatorId>(needed.size()); id-- > 0;) {
    const std::vector<ColumnId> read = narrow(graph[id], std::move(needed[id]));
    const ColumnSet wanted(read);
    for (const OperatorId parent : graph[id].parents) {
      for (const ColumnId column : graph[parent].output) {
        if (wanted.contains(column)) needed[parent].push_back(column);
      }
    }
  }

  // These cannot drop a column, and hand on whatever their input still has.
  for (Operator& current : graph.operators) {
    const auto* ptf = current.as<op::Ptf>();
    if (ptf == nullptr && !current.is<op::Filter>() && !current.is<op::Limit>() && !current.is<op::Forward>()) continue;
    current.output = graph[current.parents.front()].output;
    if (ptf == nullptr) continue;
    for (const WindowCall& window : ptf->calls) current.output.push_back(window.call.column);
  }
}

}  // namespace advisor::logical
