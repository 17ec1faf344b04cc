#include "physical/lineage.h"

#include <algorithm>
#include <utility>
#include <vector>

namespace advisor::physical {
namespace {

namespace op = logical::op;

const std::vector<logical::Assignment>* assignments(const logical::Operator& node) {
  if (const auto* select = node.as<op::Select>()) return &select->items;
  if (const auto* group_by = node.as<op::GroupBy>()) return &group_by->aggregate.keys;
  return nullptr;
}

}  // namespace

Lineage trace(const logical::OperatorGraph& graph, logical::OperatorId at, logical::ExprPtr expr,
              const std::function<void(logical::OperatorId, const logical::Expr&)>& passed) {
  while (expr->kind == logical::ExprKind::Column && !graph[at].is<op::Union>()) {
    const logical::Operator& node = graph[at];
    if (passed) passed(at, *expr);
    if (const auto* items = assignments(node)) {
      const auto item = std::ranges::find(*items, expr->column, &logical::Assignment::column);
      if (item != items->end()) expr = item->expr;
      if (expr->kind != logical::ExprKind::Column) break;
    }
    const auto parent = std::ranges::find_if(node.parents, [&](logical::OperatorId id) {
      return std::ranges::find(graph[id].output, expr->column) != graph[id].output.end();
    });
    if (parent == node.parents.end()) break;
    at = *parent;
  }
  return {at, std::move(expr)};
}

}  // namespace advisor::physical
