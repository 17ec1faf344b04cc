#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "physical/context.h"
#include "physical/plan.h"

namespace advisor::physical {

/// The inputs that may be streamed past hash tables of the others, in ascending order.
std::vector<std::size_t> big_side_candidates(const logical::op::Join& join);

/// The tables that feed an operator, each once, in the order of the query. Only the first few of very many.
std::vector<std::string> tables_behind(const logical::OperatorGraph& graph, logical::OperatorId id);

/// A decision with what no engine changes filled in: the range, the cross product, and each input's tables, rows and
/// decoded size.
JoinDecision describe_join(const Context& context, logical::OperatorId join);

/// "shop.items", or "the rows from shop.sales and shop.items", for reasons.
std::string input_name(const JoinInput& input);

}  // namespace advisor::physical
