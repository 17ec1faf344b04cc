#pragma once

#include "logical/cbo/context.h"

namespace advisor::logical {

/// Turns the subquery expressions of one relation into joins, as Hive does without its optimizer (QBSubQuery). The
/// subqueries themselves must be free of them.
RelationPtr join_subqueries(const RelationPtr& relation, const RewriteContext& context);

}  // namespace advisor::logical
