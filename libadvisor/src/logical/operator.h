#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "logical/bound_query.h"

// The graph of operators that Hive compiles a query to, before it is cut into stages or vertices.
//
// A value keeps its column id through every operator that only passes it on, shuffles included, so two expressions
// anywhere on one path are equal exactly if `same` says so. Only a Select, a GroupBy or a Union gives a value a new id.
namespace advisor::logical {

/// Indexes `OperatorGraph::operators`.
using OperatorId = std::uint32_t;

namespace op {

/// Its `output` holds only the columns that are read.
struct TableScan {
  Scan scan;                     ///< VALUES and a missing FROM are scans too, of Hive's dummy or temporary table.
  ExprPtr partition_filter;      ///< What prunes partitions at compile time; null if nothing does.
  std::optional<Values> values;  ///< Set if the rows are those of VALUES, or the one row of no FROM.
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

/// A shuffle. Its only child starts a reducer. Its `output` is the keys' columns and the values.
struct ReduceSink {
  ShuffleCause cause = ShuffleCause::GroupBy;
  std::vector<OrderKey> keys;
  std::vector<ExprPtr> partition_by;
  std::optional<std::int64_t> reducers;  ///< Where the plan fixes the count.
  std::optional<std::int64_t> top_n;
  std::size_t distinct_keys = 0;  ///< How many of the last keys are arguments of DISTINCT aggregates.
  bool random = false;            ///< Sprays rows over the reducers, to even out skew; `partition_by` is empty.
  bool deduplicated = false;      ///< Also does the work of a later shuffle, which is gone.
  bool forwarding = false;        ///< Its input is already partitioned as it needs (Tez, from 3.1).
};

enum class GroupByMode { Hash, Partial, MergePartial, Final, Complete };

/// The steps of one aggregation use the same ids for their keys and calls. The first step has the expressions, and the
/// arguments of DISTINCT calls as further keys if it is a Hash; `grouping_sets` is set on the step that multiplies the
/// rows and on those after it.
struct GroupBy {
  GroupByMode mode = GroupByMode::Hash;
  Aggregate aggregate;
  bool expands_sets = false;  ///< This step makes one row for each grouping set.
};

/// Joins input `left` to input `right`, by their places among the parents.
struct JoinCondition {
  JoinKind kind = JoinKind::Inner;
  std::size_t left = 0;
  std::size_t right = 1;
};

/// Each parent is a ReduceSink whose keys are the join keys of that input; a cross product has none. Only behind a
/// Demux is the parent something else.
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

/// Starts a reducer that several shuffles feed, after the correlation optimizer.
struct Demux {};

/// Writes its `output`, whose last columns are the values of any dynamic partition keys.
struct FileSink {
  std::size_t destination = 0;     ///< Indexes `OperatorGraph::destinations`.
  bool column_statistics = false;  ///< Writes the statistics gathered for that destination, not its rows.
  bool union_branch = false;       ///< One of several sinks that took the place of a removed union.
  bool sorted_partitions = false;  ///< Rows arrive sorted by partition, through sorted dynamic partitioning.
};

}  // namespace op

struct Operator {
  std::variant<op::TableScan, op::Filter, op::Select, op::ReduceSink, op::GroupBy, op::Join, op::Union, op::Limit,
               op::Ptf, op::Udtf, op::Script, op::Forward, op::Demux, op::FileSink>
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
  bool answered_from_statistics = false;  ///< The metastore has the answer, so the plan is a lone fetch.
  std::vector<std::shared_ptr<const OperatorGraph>>
      materialized;  ///< CTEs that are written to temporary tables first, as by CTAS.

  const Operator& operator[](OperatorId id) const { return operators[id]; }
  Operator& operator[](OperatorId id) { return operators[id]; }
};

}  // namespace advisor::logical
