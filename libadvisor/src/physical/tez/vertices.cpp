#include "physical/tez/vertices.h"

#include <algorithm>
#include <array>
#include <unordered_map>
#include <utility>

// Follows GenTezWork and GenTezWorkWalker, 1.2 to 4.0.
namespace advisor::physical::tez {
namespace {

class Cutter {
 public:
  explicit Cutter(const Flow& flow) : flow_(flow), works_of_(flow.size()) {}

  void walk(StepId scan) {
    pending_.push_back({.step = scan, .root = scan});
    while (!pending_.empty()) {
      const Visit visit = pending_.back();
      pending_.pop_back();
      enter(visit);
    }
  }

  Dag finish() && {
    for (StepId id = 0; id < flow_.size(); ++id) {
      const auto exit = exits_.find(id);
      if (flow_[id].role != Role::Shuffle || exit == exits_.end()) continue;
      const StepId reader = flow_[id].children.empty() ? *flow_[id].target : flow_[id].children[0];
      for (const std::size_t work : works_of_[reader]) dag_.edges.push_back({exit->second, work, id});
    }
    std::ranges::stable_partition(dag_.sinks,
                                  [&](StepId sink) { return dag_.works[exits_[sink]].kind != WorkKind::Union; });
    fold_merged_inputs();
    return std::move(dag_);
  }

 private:
  struct Visit {
    StepId step = 0;
    StepId root = 0;
    std::optional<StepId> last_union;
    std::optional<StepId> from;
  };

  std::size_t add_work(WorkKind kind, StepId root) {
    dag_.works.push_back({.kind = kind, .number = dag_.works.size() + 1, .root = root});
    return dag_.works.size() - 1;
  }

  void enter(Visit visit) {
    const Step& step = flow_[visit.step];
    if (visit.step == visit.root) {
      if (!works_of_[visit.root].empty()) return;
      works_of_[visit.root].push_back(
          add_work(step.role == Role::Scan ? WorkKind::Map : WorkKind::Reducer, visit.root));
    }
    const std::size_t work = works_of_[visit.root][0];
    if (step.strategy == JoinStrategy::SortMergeBucket && visit.from != step.parents[step.streamed]) {
      merged_inputs_.emplace_back(work, visit.step);
      return;
    }
    if (works_of_[visit.step].empty() || works_of_[visit.step].back() != work) works_of_[visit.step].push_back(work);
    dag_.works[work].steps.push_back(visit.step);

    if (step.role == Role::Union) visit.last_union = visit.step;
    if (step.role == Role::Shuffle || step.role == Role::Sink) {
      leave(visit, work);
      return;
    }
    for (auto child = step.children.rbegin(); child != step.children.rend(); ++child) {
      pending_.push_back({*child, visit.root, visit.last_union, visit.step});
    }
  }

  /// Unions that follow one another in a vertex are one, which stands for all the branches at the ends they share.
  void leave(const Visit& visit, std::size_t work) {
    const auto [exit, first] = exits_.try_emplace(visit.step, work);
    if (visit.last_union) {
      const auto [membership, joins] = unions_.try_emplace(work, exit->second);
      if (joins && first) membership->second = add_work(WorkKind::Union, *visit.last_union);
      if (joins) dag_.edges.push_back({.from = work, .to = membership->second});
      if (first) exit->second = membership->second;
    }
    const Step& step = flow_[visit.step];
    if (first && step.role == Role::Sink) dag_.sinks.push_back(visit.step);
    if (!first || step.children.empty()) return;

    const Step& reader = flow_[step.children[0]];
    if (!reader.hashes() || reader.parents[reader.streamed] == visit.step) {
      pending_.push_back({.step = step.children[0], .root = step.children[0]});
    }
  }

  /// The other inputs of a sort-merge join run in its vertex, but have used up a number.
  void fold_merged_inputs() {
    if (merged_inputs_.empty()) return;
    std::unordered_map<std::size_t, std::size_t> hosts;
    for (const auto& [work, join] : merged_inputs_) {
      if (!works_of_[join].empty() && works_of_[join][0] != work) hosts.emplace(work, works_of_[join][0]);
    }
    std::vector<Work> kept;
    std::vector<std::size_t> places(dag_.works.size());
    for (std::size_t i = 0; i < dag_.works.size(); ++i) {
      if (hosts.contains(i)) continue;
      places[i] = kept.size();
      kept.push_back(std::move(dag_.works[i]));
    }
    for (std::size_t i = 0; i < dag_.works.size(); ++i) {
      if (!hosts.contains(i)) continue;
      places[i] = places[hosts[i]];
      std::vector<StepId>& steps = kept[places[i]].steps;
      steps.insert(steps.end(), dag_.works[i].steps.begin(), dag_.works[i].steps.end());
    }
    for (WorkEdge& edge : dag_.edges) edge = {places[edge.from], places[edge.to], edge.shuffle};
    dag_.works = std::move(kept);
  }

  const Flow& flow_;
  Dag dag_;
  std::vector<Visit> pending_;
  std::vector<std::vector<std::size_t>> works_of_;       ///< By step.
  std::unordered_map<StepId, std::size_t> exits_;        ///< The vertex that a shuffle's edge, or a sink, belongs to.
  std::unordered_map<std::size_t, std::size_t> unions_;  ///< The union that a vertex is a branch of.
  std::vector<std::pair<std::size_t, StepId>> merged_inputs_;
};

}  // namespace

std::string Work::name() const {
  static constexpr std::array kNames{"Map ", "Reducer ", "Union "};
  return kNames[static_cast<std::size_t>(kind)] + std::to_string(number);
}

Dag cut_into_vertices(const Context& context, const Flow& flow) {
  Cutter cutter(flow);
  for (const StepId scan : context.graph.scans) {
    if (!flow[scan].removed) cutter.walk(scan);
  }
  return std::move(cutter).finish();
}

}  // namespace advisor::physical::tez
