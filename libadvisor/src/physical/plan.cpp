#include "physical/plan.h"

#include <unordered_set>
#include <utility>

#include "physical/context.h"
#include "physical/fetch_only.h"
#include "physical/mapreduce/plan.h"
#include "physical/plan_sequence.h"
#include "physical/tez/plan.h"

namespace advisor::physical {
namespace {

Plan plan_graph(const logical::OperatorGraph& graph, const settings::Settings& settings, bool materialization) {
  const logical::Estimates estimates = logical::estimate(graph, settings);
  const Context context{graph, estimates, settings, materialization};
  std::optional<Plan> result = plan_fetch_only(context);
  if (!result) result = settings.engine() == Engine::Tez ? tez::plan(context) : mapreduce::plan(context);
  result->assumptions.insert(result->assumptions.begin(), graph.assumptions.begin(), graph.assumptions.end());
  if (graph.materialized.empty()) return std::move(*result);

  std::vector<Plan> ctes;
  for (const logical::OperatorGraph& cte : graph.materialized) {
    ctes.push_back(plan_graph(cte, settings, true));
    result->materialized.push_back(cte.destinations.front().name);
  }
  return after_materializing(std::move(ctes), std::move(*result));
}

}  // namespace

Plan plan(const logical::OperatorGraph& graph, const settings::Settings& settings) {
  Plan result = plan_graph(graph, settings, false);
  std::unordered_set<std::string> seen;
  std::erase_if(result.assumptions, [&](const std::string& assumption) { return !seen.insert(assumption).second; });
  return result;
}

}  // namespace advisor::physical
