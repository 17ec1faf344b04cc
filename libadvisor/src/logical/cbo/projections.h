#pragma once

#include "logical/cbo/context.h"

// Projections matter to the plan because Hive orders and merges only joins that have none between them.
namespace advisor::logical {

/// Merges each Project into a Project, Aggregate or Window above it, drops those that change nothing, and merges
/// unions of unions (HiveProjectMergeRule, ProjectRemoveRule, HiveUnionMergeRule).
RelationPtr merge_projections(const RelationPtr& root);

/// Computes what reads only one input of a join before the join (HiveProjectJoinTransposeRule).
RelationPtr push_projections_into_joins(const RelationPtr& root, const RewriteContext& context);

/// Moves each Project that stands between two joins above the upper one (HiveJoinProjectTransposeRule).
RelationPtr lift_projections_over_joins(const RelationPtr& root, const RewriteContext& context);

}  // namespace advisor::logical
