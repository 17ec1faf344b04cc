#pragma once

#include <vector>

#include "logical/relation.h"

namespace advisor::logical {

/// A subquery that no longer reads the columns of the queries around it.
struct Decorrelated {
  RelationPtr rows;            ///< Its own columns, then those that `terms` need.
  std::vector<ExprPtr> terms;  ///< What it has to be joined on.
  bool faithful = true;        ///< False if a term was moved past something that Hive treats in another way.
};

/// Lifts the terms that read outer columns to the top, and groups each aggregation on the way by their inner columns.
Decorrelated decorrelate(const RelationPtr& subquery, Columns& columns);

}  // namespace advisor::logical
