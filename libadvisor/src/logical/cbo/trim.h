#pragma once

#include "logical/cbo/context.h"

namespace advisor::logical {

/// Drops the select items, aggregates and windows that nothing reads, and puts a Project over each scan and its filter
/// (HiveRelFieldTrimmer). The root keeps its output.
RelationPtr trim_columns(const RelationPtr& root, const RewriteContext& context);

}  // namespace advisor::logical
