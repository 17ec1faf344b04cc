#include "physical/plan_sequence.h"

#include <iterator>
#include <string>
#include <string_view>
#include <unordered_set>
#include <utility>

#include "physical/stage_graph.h"
#include "source/ascii.h"

// Follows SemanticAnalyzer.toRealRootTasks, 2.3 to 4.0.
namespace advisor::physical {
namespace {

/// The stages of one plan, within the graph of all.
struct Part {
  std::vector<StageId> roots;
  std::vector<StageId> leaves;
};

Part copy_into(StageGraph& all, Plan& plan) {
  const auto first = static_cast<StageId>(all.size());
  const auto id_of = [first](std::string_view name) {
    return first + static_cast<StageId>(*source::parse_integer(name.substr(name.find('-') + 1)));
  };
  for (std::size_t i = 0; i < plan.stage_numbers; ++i) all.add(StageKind::MapOnly);

  std::unordered_set<StageId> members;
  for (const Stage& stage : plan.stages) {
    const StageId id = id_of(stage.id);
    all[id] = stage;
    if (!stage.backup.empty()) all.set_backup(id, id_of(stage.backup));
    for (const std::string& parent : stage.depends_on) all.link(id_of(parent), id);
    for (const std::string& member : stage.branches) {
      all.add_branch(id, id_of(member));
      members.insert(id_of(member));
    }
  }
  for (std::vector<std::string>& group : plan.parallel_groups) {
    for (std::string& name : group) name = stage_name(id_of(name));
  }

  Part part;
  for (const Stage& stage : plan.stages) {
    const StageId id = id_of(stage.id);
    if (stage.depends_on.empty() && !members.contains(id)) part.roots.push_back(id);
    if (all.children(id).empty() && stage.branches.empty()) part.leaves.push_back(id);
  }
  return part;
}

template <typename Item>
void move_to_end(std::vector<Item>& from, std::vector<Item>& to) {
  to.insert(to.end(), std::make_move_iterator(from.begin()), std::make_move_iterator(from.end()));
}

}  // namespace

Plan after_materializing(std::vector<Plan> ctes, Plan query) {
  StageGraph all;
  std::vector<StageId> tables_ready;
  for (Plan& cte : ctes) {
    const Part part = copy_into(all, cte);
    for (const StageId root : part.roots) all.add_root(root);
    tables_ready.insert(tables_ready.end(), part.leaves.begin(), part.leaves.end());
  }
  for (const StageId root : copy_into(all, query).roots) {
    if (all[root].kind == StageKind::Fetch) {
      all.add_root(root);
      continue;
    }
    for (const StageId leaf : tables_ready) all.link(leaf, root);
  }

  for (Plan& cte : ctes) {
    move_to_end(cte.parallel_groups, query.parallel_groups);
    move_to_end(cte.materialized, query.materialized);
    move_to_end(cte.joins, query.joins);
    move_to_end(cte.scans, query.scans);
    move_to_end(cte.shuffles, query.shuffles);
    move_to_end(cte.assumptions, query.assumptions);
  }
  query.stages = all.listed();
  query.stage_numbers = all.size();
  return query;
}

}  // namespace advisor::physical
