#pragma once

#include "logical/relation.h"

namespace advisor::logical {

/// Turns a UNION DISTINCT, INTERSECT or EXCEPT into aggregations around a UNION ALL, and leaves other relations alone.
RelationPtr expand_set_operation(const RelationPtr& relation, Columns& columns);

}  // namespace advisor::logical
