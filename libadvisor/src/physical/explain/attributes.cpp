#include "physical/explain/attributes.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

#include "logical/operator_parts.h"
#include "physical/storage.h"
#include "physical/traits.h"

namespace advisor::physical {
namespace {

using logical::ExprPtr;
using logical::OperatorId;
namespace op = logical::op;

class Describer {
 public:
  Describer(const Context& context, OperatorId id)
      : graph_(context.graph), version_(context.settings.version()), expr_text_(*context.extras.expr_text), id_(id) {}

  PlanOperator run() && {
    result_.name = std::visit([&](const auto& node) { return describe(node); }, graph_[id_].node);
    return std::move(result_);
  }

 private:
  // Each adds the attributes and returns the name.

  std::string_view describe(const op::TableScan& scan) {
    add("alias", scan.scan.alias);
    if (!scan.values) add("table", scan.scan.name);
    if (scan.partition_filter) add("partition filter", text(scan.partition_filter));
    return "TableScan";
  }

  std::string_view describe(const op::Filter& filter) {
    add("predicate", text(filter.predicate));
    return "Filter Operator";
  }

  std::string_view describe(const op::Select& select) {
    add("expressions", text(select.items));
    add_output_columns();
    return "Select Operator";
  }

  std::string_view describe(const op::ReduceSink& shuffle) {
    add("key expressions", text(shuffle.keys));
    add("sort order", sort_order(shuffle.keys));
    add("Map-reduce partition columns", shuffle.random ? "rand()" : text(shuffle.partition_by));
    if (shuffle.top_n) add("top n", number(*shuffle.top_n));
    std::vector<logical::ColumnId> values = graph_[id_].output;
    for (const logical::OrderKey& key : shuffle.keys) {
      if (key.expr->kind == logical::ExprKind::Column) std::erase(values, key.expr->column);
    }
    add("value expressions", text(values));
    return "Reduce Output Operator";
  }

  std::string_view describe(const op::GroupBy& group) {
    static constexpr std::array kModes{"hash", "partials", "mergepartial", "final", "complete"};
    add("aggregations", text(group.aggregate.calls));
    add("keys", text(group.aggregate.keys));
    add("mode",
        group.mode == op::GroupByMode::Partial ? partial_mode() : kModes.at(static_cast<std::size_t>(group.mode)));
    add_output_columns();
    return "Group By Operator";
  }

  std::string_view describe(const op::Join& join) {
    static constexpr std::array kKinds{"Inner", "Left Outer", "Right Outer", "Full Outer", "Left Semi", "Anti"};
    OperatorAttribute conditions{"condition map"};
    for (const op::JoinCondition& each : join.conditions) {
      const bool plain = each.kind == logical::JoinKind::Full && !traits::kNamesFullOuterJoins.has(version_);
      const char* kind = plain ? "Outer" : kKinds.at(static_cast<std::size_t>(each.kind));
      conditions.lines.push_back(fmt::format("{} Join {} to {}", kind, each.left, each.right));
    }
    OperatorAttribute keys{"keys"};
    for (std::size_t i = 0; i < graph_[id_].parents.size(); ++i) {
      const std::string own = text(logical::join_keys(graph_, id_, i));
      keys.lines.push_back(std::to_string(i) + (own.empty() ? "" : " ") + own);
    }
    result_.attributes = {std::move(conditions), std::move(keys)};
    add_output_columns();
    if (join.residual) add("residual filter predicates", text(join.residual));
    return "Join Operator";
  }

  std::string_view describe(const op::Limit& limit) {
    add("Number of rows", limit.rows ? number(*limit.rows) : "unknown");
    return "Limit";
  }

  std::string_view describe(const op::TopNKey& top) {
    add("sort order", sort_order(top.keys));
    add("keys", text(top.keys));
    add("Map-reduce partition columns", text(std::vector(top.keys.begin(), top.keys.begin() + top.partition_keys)));
    add("top n", number(top.rows));
    return "Top N Key Operator";
  }

  std::string_view describe(const op::Ptf& ptf) {
    if (!ptf.calls.empty()) {
      add("order by", text(ptf.calls.front().order_by));
      add("partition by", text(ptf.calls.front().partition_by));
    }
    add("window functions", text(ptf.calls));
    return "PTF Operator";
  }

  std::string_view describe(const op::Udtf& udtf) {
    add("function name", udtf.generate.function->name);
    if (udtf.generate.outer) add("outer lateral view", "true");
    return "UDTF Operator";
  }

  std::string_view describe(const op::LateralViewJoin& /*join*/) {
    add_output_columns();
    return "Lateral View Join Operator";
  }

  std::string_view describe(const op::PruningEvent& event) {
    add("Target Input", graph_[event.target].as<op::TableScan>()->scan.alias);
    add("Partition key expr", text(event.tested));
    return "Dynamic Partitioning Event Operator";
  }

  std::string_view describe(const op::FileSink& sink) {
    const logical::Destination& destination = graph_.destinations[sink.destination];
    const bool table = destination.kind == logical::DestinationKind::Table ||
                       destination.kind == logical::DestinationKind::CreateTable;
    if (table && !sink.column_statistics && leaves_files(destination)) add("table", destination.name);
    return "File Output Operator";
  }

  static std::string_view describe(const op::Union& /*all*/) { return "Union"; }
  static std::string_view describe(const op::Script& /*script*/) { return "Transform Operator"; }
  static std::string_view describe(const op::Forward& /*forward*/) { return "Forward"; }
  static std::string_view describe(const op::LateralViewForward& /*forward*/) { return "Lateral View Forward"; }

  /// Hive has three names for a step that is neither the hash step nor the last.
  const char* partial_mode() const {
    const logical::Operator& input = graph_[graph_[id_].parents.front()];
    if (input.is<op::GroupBy>() || graph_[graph_[id_].children.front()].is<op::GroupBy>()) return "partial2";
    const auto* earlier = input.parents.empty() ? nullptr : graph_[input.parents.front()].as<op::GroupBy>();
    return earlier != nullptr && earlier->mode == op::GroupByMode::Hash ? "partials" : "partial1";
  }

  void add(std::string name, std::string value) {
    if (!value.empty()) result_.attributes.push_back({std::move(name), std::move(value)});
  }
  void add_output_columns() { add("outputColumnNames", text(graph_[id_].output)); }

  static std::string sort_order(const std::vector<logical::OrderKey>& keys) {
    std::string order;
    for (const logical::OrderKey& key : keys) order += key.descending ? '-' : '+';
    return order;
  }

  std::string number(std::int64_t value) const {
    return text(logical::literal(std::to_string(value), catalog::TypeKind::BigInt));
  }
  std::string text(const ExprPtr& expr) const { return expr_text_(expr, graph_.columns); }
  std::string text(logical::ColumnId column) const { return text(logical::column_ref(column, graph_.columns)); }
  std::string text(const logical::Assignment& item) const { return text(item.expr); }
  std::string text(const logical::OrderKey& key) const { return text(key.expr); }
  std::string text(const logical::WindowCall& window) const { return text(window.call); }
  std::string text(const logical::AggregateCall& call) const {
    return fmt::format("{}({}{})", call.function, call.distinct ? "DISTINCT " : "", text(call.args));
  }
  template <typename Item>
  std::string text(const std::vector<Item>& items) const {
    std::string list;
    for (const Item& item : items) list += (&item == items.data() ? "" : ", ") + text(item);
    return list;
  }

  const logical::OperatorGraph& graph_;
  Release version_;
  const ExprText& expr_text_;
  OperatorId id_;
  PlanOperator result_;
};

}  // namespace

PlanOperator name_and_attributes(const Context& context, OperatorId id) { return Describer(context, id).run(); }

}  // namespace advisor::physical
