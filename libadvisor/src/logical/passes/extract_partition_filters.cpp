#include <algorithm>
#include <functional>
#include <utility>

#include "logical/operator_edit.h"
#include "logical/passes/passes.h"
#include "logical/predicate.h"
#include "logical/substitute.h"

namespace advisor::logical {
namespace {

void extract_from(OperatorGraph& graph, OperatorId id) {
  const ColumnSet keys(graph[id].as<op::TableScan>()->scan.partition_keys);
  const auto prunes = [&](const ExprPtr& term) {
    return term->deterministic && (keys.touches(*term) || is_constant(*term));
  };

  // The branches of a multi-insert each have their own filter, and the scan reads what any of them wants.
  const std::vector<OperatorId> filters = graph[id].children;
  std::vector<ExprPtr> wanted;
  ExprMap<std::size_t> uses;
  for (const OperatorId child : filters) {
    const auto* filter = graph[child].as<op::Filter>();
    if (filter == nullptr) return;
    std::vector<ExprPtr> terms = conjuncts(filter->predicate);
    std::erase_if(terms, std::not_fn(prunes));
    if (terms.empty()) return;
    remove_repeats(terms);
    for (const ExprPtr& term : terms) ++uses[term];
    wanted.push_back(conjunction(std::move(terms)));
  }
  remove_repeats(wanted);
  graph[id].as<op::TableScan>()->partition_filter = disjunction(std::move(wanted));

  const auto settled = [&](const ExprPtr& term) {
    const auto found = uses.find(term);
    return found != uses.end() && found->second == filters.size() && keys.covers(*term) && keys.touches(*term);
  };
  for (const OperatorId child : filters) {
    ExprPtr& predicate = graph[child].as<op::Filter>()->predicate;
    std::vector<ExprPtr> terms = conjuncts(predicate);
    std::erase_if(terms, settled);
    predicate = conjunction(std::move(terms));
    if (!predicate) bypass(graph, child);
  }
}

}  // namespace

void extract_partition_filters(OperatorGraph& graph) {
  for (const OperatorId id : graph.scans) {
    if (!graph[id].as<op::TableScan>()->scan.partition_keys.empty()) extract_from(graph, id);
  }
}

}  // namespace advisor::logical
