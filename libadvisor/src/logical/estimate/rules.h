#pragma once

#include "logical/estimate/estimate.h"
#include "logical/estimate/model.h"

// The estimates of the operators that need more than a line.
namespace advisor::logical {

Estimate estimate_filter(const SizeModel& model, const Estimate& input, const Expr& predicate);

/// `done` holds the estimates of all operators before `id`.
Estimate estimate_group_by(const SizeModel& model, const OperatorGraph& graph, const Estimates& done, OperatorId id);
Estimate estimate_join(const SizeModel& model, const OperatorGraph& graph, const Estimates& done, OperatorId id);

/// The scan that all of an operator's rows come from, if there is only one.
std::optional<OperatorId> only_scan_behind(const OperatorGraph& graph, OperatorId id);

}  // namespace advisor::logical
