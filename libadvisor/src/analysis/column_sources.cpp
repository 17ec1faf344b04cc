#include "analysis/column_sources.h"

#include <algorithm>
#include <unordered_set>

#include "logical/traverse.h"

namespace advisor::analysis {

using logical::ColumnId;

ColumnSources::ColumnSources(const logical::BoundQuery& query,
                             const std::map<std::uint32_t, const catalog::Table*>& views)
    : query_(query) {
  logical::for_each_relation(query, [&](const logical::Relation& relation) { add(relation, views); });
  for (const ColumnId column : query.guessed) {
    scanned_.erase(column);
    inputs_.erase(column);
  }
}

void ColumnSources::depend(ColumnId column, const logical::ExprPtr& expr) {
  if (!expr) return;
  std::vector<ColumnId>& inputs = inputs_[column];
  logical::for_each_part(*expr, [&](const logical::Expr& part) {
    if (part.kind == logical::ExprKind::Column) inputs.push_back(part.column);
    if (part.subquery) inputs.insert(inputs.end(), part.subquery->output.begin(), part.subquery->output.end());
  });
}

void ColumnSources::add(const logical::Relation& relation,
                        const std::map<std::uint32_t, const catalog::Table*>& views) {
  const std::vector<ColumnId>& output = relation.output;
  const auto add_call = [&](const logical::AggregateCall& call) {
    for (const logical::ExprPtr& argument : call.args) depend(call.column, argument);
  };
  if (const auto* scan = relation.as<logical::Scan>()) {
    for (const ColumnId column : output) {
      if (std::ranges::count(scan->virtual_columns, column) == 0)
        scanned_[column] = {scan->name, query_.columns[column].name};
    }
  } else if (const auto* project = relation.as<logical::Project>()) {
    for (const logical::Assignment& item : project->items) depend(item.column, item.expr);
  } else if (const auto* aggregate = relation.as<logical::Aggregate>()) {
    for (const logical::Assignment& key : aggregate->keys) depend(key.column, key.expr);
    std::ranges::for_each(aggregate->calls, add_call);
  } else if (const auto* window = relation.as<logical::Window>()) {
    for (const logical::WindowCall& each : window->calls) {
      add_call(each.call);
      for (const logical::ExprPtr& key : each.partition_by) depend(each.call.column, key);
      for (const logical::OrderKey& key : each.order_by) depend(each.call.column, key.expr);
    }
  } else if (const auto* generate = relation.as<logical::Generate>()) {
    for (const ColumnId column : generate->generated) depend(column, generate->function);
  } else if (const auto* transform = relation.as<logical::Transform>()) {
    for (const ColumnId column : output) {
      for (const logical::ExprPtr& argument : transform->args) depend(column, argument);
    }
  } else if (relation.is<logical::SetOperation>()) {
    for (const logical::RelationPtr& input : relation.inputs) {
      for (std::size_t i = 0; i < std::min(output.size(), input->output.size()); ++i)
        inputs_[output[i]].push_back(input->output[i]);
    }
  } else if (const auto* block = relation.as<logical::Block>(); block != nullptr && block->view && !block->in_view) {
    const auto view = views.find(relation.origin.range.begin);
    if (view == views.end()) return;
    const catalog::Table& table = *view->second;
    const bool named = table.columns_known && table.columns.size() == output.size();
    for (std::size_t i = 0; i < output.size(); ++i) {
      of_views_.emplace(output[i], ColumnName{table.qualified_name(),
                                              named ? table.columns[i].name : query_.columns[output[i]].name});
    }
  }
}

void ColumnSources::trace(ColumnId column, std::set<ColumnName>& sources, std::set<ColumnName>& views) const {
  std::unordered_set<ColumnId> seen{column};
  for (std::vector<ColumnId> pending{column}; !pending.empty();) {
    const ColumnId next = pending.back();
    pending.pop_back();
    if (const auto scanned = scanned_.find(next); scanned != scanned_.end()) sources.insert(scanned->second);
    const auto [first, last] = of_views_.equal_range(next);
    for (auto each = first; each != last; ++each) views.insert(each->second);
    const auto inputs = inputs_.find(next);
    if (inputs == inputs_.end()) continue;
    for (const ColumnId input : inputs->second) {
      if (seen.insert(input).second) pending.push_back(input);
    }
  }
}

std::set<ColumnName> ColumnSources::columns_read() const {
  std::set<ColumnName> read;
  std::unordered_set<ColumnId> seen;
  const auto note = [&](ColumnId column) {
    if (seen.insert(column).second) trace(column, read, read);
  };
  logical::for_each_relation(query_, [&](const logical::Relation& relation) {
    // What a select list only passes on is read if something above it is.
    if (relation.is<logical::Project>()) return;
    logical::for_each_expr(relation, [&](const logical::ExprPtr& expr) {
      if (expr) std::ranges::for_each(logical::columns_of(*expr), note);
      if (!expr || !expr->has_subquery) return;
      logical::for_each_part(*expr, [&](const logical::Expr& part) {
        if (part.subquery) std::ranges::for_each(part.subquery->output, note);
      });
    });
  });
  for (const logical::Output& output : query_.outputs) std::ranges::for_each(output.rows->output, note);
  return read;
}

}  // namespace advisor::analysis
