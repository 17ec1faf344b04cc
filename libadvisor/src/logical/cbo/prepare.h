#pragma once

#include "logical/cbo/context.h"

namespace advisor::logical {

/// A bound query as the optimizer's rules first see it: without Blocks, subquery expressions, INTERSECT, EXCEPT and
/// UNION DISTINCT, and with casts where the branches of a union differ.
RelationPtr prepare(const RelationPtr& root, const RewriteContext& context);

}  // namespace advisor::logical
