#pragma once

#include <vector>

#include "logical/bind/builder.h"
#include "logical/bind/scope.h"
#include "logical/substitute.h"

namespace advisor::logical::binding {

/// The aggregation of one query block, gathered while its clauses are bound.
class Grouping {
 public:
  Grouping(Builder& builder, const Scope& scope) : builder_(builder), scope_(scope) {}

  void add_key(const ExprPtr& key);
  void set_grouping_sets(std::int64_t count);

  /// The column that holds the call's result. Equal calls share one.
  ExprPtr add_call(const std::string& function, std::vector<ExprPtr> args, bool distinct, source::Range range);
  ExprPtr grouping_id() const;

  bool is_key(const ExprPtr& value) const { return keys_.contains(value); }
  const Aggregate& aggregate() const { return aggregate_; }
  bool empty() const { return aggregate_.keys.empty() && aggregate_.calls.empty(); }

  /// A value of the input's columns and of calls, as it is computed from the aggregation's output.
  ExprPtr above(const ExprPtr& value);

 private:
  bool reads_ungrouped(const ExprPtr& value) const;

  Builder& builder_;
  const Scope& scope_;
  Aggregate aggregate_;
  ExprMap<ColumnId> keys_;
  ExprMap<ColumnId> calls_;
  bool has_computed_key_ = false;
};

}  // namespace advisor::logical::binding
