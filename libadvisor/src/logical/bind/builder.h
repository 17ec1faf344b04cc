#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <set>
#include <string>
#include <tuple>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "logical/bound_query.h"
#include "source/versions.h"

namespace advisor::logical::binding {

/// A relation that may still gain columns. Its `output` is only valid once the builder has finished.
using Draft = std::shared_ptr<Relation>;

/// Makes the columns and relations of one statement, and throws `source::Refusal` when they outgrow the limits.
class Builder {
 public:
  /// Counts one level of the binder's recursion while it lives. A query block takes more stack than an operator.
  class Level {
   public:
    Level(Builder& builder, int weight);
    Level(const Level&) = delete;
    Level& operator=(const Level&) = delete;
    ~Level() { builder_.depth_ -= weight_; }

   private:
    Builder& builder_;
    int weight_;
  };

  explicit Builder(Release version) : version_(version) {}

  Release version() const { return version_; }
  Draft add(decltype(Relation::node) node, std::vector<RelationPtr> inputs, source::Range range);
  ColumnId add_column(std::string name, catalog::Type type);
  const Columns& columns() const { return query_.columns; }
  const Column& column(ColumnId id) const { return query_.columns[id]; }
  ExprPtr read(ColumnId id, source::Range range = {}, bool qualified = false) const;

  /// Whether a known table stores the column, so that no constant can be behind it.
  bool is_stored(ColumnId id) const;

  /// Keeps the id of a plain column, and gives any other value a new one.
  Assignment assign(const ExprPtr& value, const std::string& name);

  /// Counts expressions and columns against the limit on a statement's size.
  void charge(std::size_t parts);

  void assume(std::string assumption);
  /// Keeps the first refusal of each kind for one range.
  void refuse(Refusal refusal);
  /// Takes back the refusal of a name that turns out to be allowed.
  void withdraw(source::Range name);
  BoundQuery& query() { return query_; }

  BoundQuery finish() &&;

 private:
  Release version_;
  BoundQuery query_;
  std::vector<Draft> relations_;  // Inputs come before their parents.
  std::unordered_map<const Relation*, int> heights_;
  std::set<std::tuple<std::uint32_t, std::uint32_t, Refusal::Kind>> refused_at_;
  std::unordered_set<std::string> assumed_;
  std::size_t parts_ = 0;
  int depth_ = 0;
};

}  // namespace advisor::logical::binding
