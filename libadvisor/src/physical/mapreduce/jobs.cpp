#include "physical/mapreduce/jobs.h"

#include <unordered_set>
#include <utility>

namespace advisor::physical::mapreduce {

using logical::OperatorId;

Jobs::Jobs(const logical::OperatorGraph& graph, StageGraph& stages)
    : graph_(graph), stages_(stages), owners_(graph.operators.size()), local_(graph.operators.size()) {}

StageId Jobs::add() {
  const StageId id = stages_.add(StageKind::MapOnly);
  jobs_.resize(id + 1);
  jobs_[id].emplace();
  return id;
}

void Jobs::assign(OperatorId id, StageId job) {
  owners_[id] = job;
  jobs_[job]->operators.push_back(id);
}

void Jobs::fold(StageId job, StageId into) {
  if (job == into) return;
  const Job from = *std::exchange(jobs_[job], std::nullopt);
  Job& to = *jobs_[into];
  for (const OperatorId id : from.operators) assign(id, into);
  HashTables& tables = to.hash_tables;
  tables.names.insert(tables.names.end(), from.hash_tables.names.begin(), from.hash_tables.names.end());
  tables.bytes =
      tables.bytes && from.hash_tables.bytes ? std::optional(*tables.bytes + *from.hash_tables.bytes) : std::nullopt;
  tables.guessed |= from.hash_tables.guessed;
  to.reads_buckets |= from.reads_buckets;
  to.sort_merge |= from.sort_merge;

  for (const StageId parent : std::vector(stages_.parents(job))) {
    stages_.unlink(parent, job);
    stages_.link(parent, into);
  }
  for (const StageId child : std::vector(stages_.children(job))) {
    stages_.unlink(job, child);
    stages_.link(into, child);
  }
}

std::vector<OperatorId> Jobs::ancestors_in_job(OperatorId id) const {
  std::vector<OperatorId> found{id};
  std::unordered_set<OperatorId> seen{id};
  for (std::size_t next = 0; next < found.size(); ++next) {
    for (const OperatorId parent : graph_[found[next]].parents) {
      if (owners_[parent] == owners_[id] && seen.insert(parent).second) found.push_back(parent);
    }
  }
  return found;
}

void Jobs::make_local(OperatorId id) {
  for (const OperatorId ancestor : ancestors_in_job(id)) local_[ancestor] = true;
}

std::vector<Input> Jobs::inputs_of(const std::vector<OperatorId>& operators) const {
  std::vector<Input> inputs;
  for (const OperatorId id : operators) {
    if (local_[id]) continue;
    if (graph_[id].parents.empty()) inputs.push_back({id, false});
    for (const OperatorId parent : graph_[id].parents) {
      if (owners_[parent] != owners_[id]) inputs.push_back({parent, true});
    }
  }
  return inputs;
}

std::vector<Input> Jobs::inputs_behind(OperatorId id) const { return inputs_of(ancestors_in_job(id)); }

std::vector<Input> Jobs::inputs(StageId job) const { return inputs_of(jobs_[job]->operators); }

}  // namespace advisor::physical::mapreduce
