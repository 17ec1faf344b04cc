#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "logical/bound_query.h"

// The graph of operators that Hive compiles a query to, before it is cut into stages or vertices.
namespace advisor::logical {

/// Indexes `OperatorGraph::operators`.
using OperatorId = std::uint32_t;

namespace op {

/// Its `output` holds only the columns that are read.
struct TableScan {
  Scan scan;                 ///< VALUES and a missing FROM are scans too, of Hive's dummy or temporary table.
  ExprPtr partition_filter;  ///< What prunes partitions at compile time; null if nothing does.
};

struct Filter {
  ExprPtr predicate;
};

struct Select {
  std::vector<Assignment> items;
};

/// Why rows are shuffled.
enum class ShuffleCause {
  Join,
  GroupBy,
  Window,
  OrderBy,
  SortBy,
  Distribute,
  Limit,
  Buckets,
  DynamicPartitions,
  Statistics
};

/// A shuffle. Its only child starts a reducer.
struct ReduceSink {
  ShuffleCause cause = ShuffleCause::GroupBy;
  std::vector<OrderKey> keys;
  std::vector<ExprPtr> partition_by;
  std::optional<std::int64_t> reducers;  ///< Where the plan fixes the count.
  std::optional<std::int64_t> top_n;
};

enum class GroupByMode { Hash, Partial, MergePartial, Final, Complete };

struct GroupBy {
  GroupByMode mode = GroupByMode::Hash;
  Aggregate aggregate;
};

/// Joins input `left` to input `right`, by their places among the parents.
struct JoinCondition {
  JoinKind kind = JoinKind::Inner;
  std::size_t left = 0;
  std::size_t right = 1;
};

/// Each parent is a ReduceSink whose keys are the join keys of that input; a cross product has none.
struct Join {
  std::vector<JoinCondition> conditions;
  ExprPtr residual;  ///< The rest of the ON clauses.
  bool null_safe = false;
  std::vector<std::size_t> hinted_small;  ///< The inputs that a MAPJOIN hint names.
};

/// Matches the outputs of its parents by position.
struct Union {};

struct Limit {
  std::optional<std::int64_t> rows;
};

/// Window functions that share one shuffle, or a partitioned table function.
struct Ptf {
  std::vector<WindowCall> calls;
};

/// A table function, or a whole lateral view.
struct Udtf {
  Generate generate;
};

struct Script {
  std::vector<ExprPtr> args;
};

/// Hands one shuffle's rows to several aggregations of a multi-insert.
struct Forward {};

struct FileSink {
  std::size_t destination = 0;     ///< Indexes `OperatorGraph::destinations`.
  bool column_statistics = false;  ///< Writes the statistics gathered for that destination, not its rows.
};

}  // namespace op

struct Operator {
  std::variant<op::TableScan, op::Filter, op::Select, op::ReduceSink, op::GroupBy, op::Join, op::Union, op::Limit,
               op::Ptf, op::Udtf, op::Script, op::Forward, op::FileSink>
      node;
  std::vector<OperatorId> parents;   ///< Where its rows come from, as in Hive.
  std::vector<OperatorId> children;  ///< In Hive's order, which decides stage numbers.
  std::vector<ColumnId> output;
  source::Range range;  ///< The clause that caused it; may be empty.

  template <typename Node>
  const Node* as() const {
    return std::get_if<Node>(&node);
  }
  template <typename Node>
  Node* as() {
    return std::get_if<Node>(&node);
  }
  template <typename Node>
  bool is() const {
    return std::holds_alternative<Node>(node);
  }
};

struct OperatorGraph {
  Columns columns;
  std::vector<Operator> operators;  ///< Parents come before children, and none is detached.
  std::vector<OperatorId> scans;    ///< In the order that Hive walks them.
  std::vector<Destination> destinations;
  std::vector<std::string> assumptions;  ///< Guesses that the graph's shape rests on.
  bool cost_based = false;

  const Operator& operator[](OperatorId id) const { return operators[id]; }
  Operator& operator[](OperatorId id) { return operators[id]; }
};

}  // namespace advisor::logical
