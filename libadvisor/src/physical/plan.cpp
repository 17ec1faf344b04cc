#include "physical/plan.h"

#include <unordered_set>
#include <utility>

#include "physical/context.h"
#include "physical/cost/cost_sheet.h"
#include "physical/explain/explain.h"
#include "physical/explain/headings.h"
#include "physical/fetch_only.h"
#include "physical/mapreduce/plan.h"
#include "physical/plan_sequence.h"
#include "physical/stage_graph.h"
#include "physical/tez/plan.h"
#include "physical/traits.h"

namespace advisor::physical {
namespace {

/// The plan of an ANALYZE that needs no job, since the files' footers hold the row counts.
std::optional<Plan> plan_from_footers(const Context& context) {
  const logical::Destination& destination = context.graph.destinations.front();
  if (destination.kind != logical::DestinationKind::TableStatistics || !destination.table) return std::nullopt;
  const Release version = context.settings.version();
  const catalog::Format format = destination.table->format;
  const bool has_footers = (format == catalog::Format::Orc && traits::kAnalyzesOrcFooters.has(version)) ||
                           (format == catalog::Format::Parquet && traits::kAnalyzesParquetFooters.has(version));
  if (!has_footers) return std::nullopt;
  // The job that is dropped has taken a number, as has the dependency collection of Tez.
  const StageId id = context.settings.engine() == Engine::Tez ? 2 : 1;
  Plan plan{.stage_numbers = id + 1};
  plan.stages.push_back({.id = stage_name(id),
                         .kind = StageKind::Stats,
                         .purpose = "reads the statistics of " + destination.name + " from its files' footers"});
  return plan;
}

Plan plan_graph(const logical::OperatorGraph& graph, const settings::Settings& settings, bool materialization,
                const Extras& extras) {
  const logical::Estimates estimates = logical::estimate(graph, settings);
  const Context context{graph, estimates, settings, materialization, extras};
  std::optional<Plan> result = plan_fetch_only(context);
  if (result && !result->scans.empty()) {
    Volumes volumes(context);
    result->stages.front().cost = extras.shown(extras.costs->enter(context, volumes, {.scans = graph.scans}));
  }
  if (!result) result = plan_from_footers(context);
  if (!result) result = settings.engine() == Engine::Tez ? tez::plan(context) : mapreduce::plan(context);
  result->assumptions.insert(result->assumptions.begin(), graph.assumptions.begin(), graph.assumptions.end());
  for (const logical::OperatorId scan : graph.scans) {
    const std::string& assumption = estimates.inputs.at(scan).assumption;
    if (!assumption.empty()) result->assumptions.push_back(assumption);
  }
  if (graph.materialized.empty()) return std::move(*result);

  std::vector<Plan> ctes;
  for (const auto& cte : graph.materialized) {
    ctes.push_back(plan_graph(*cte, settings, true, extras));
    result->materialized.push_back(cte->destinations.front().name);
  }
  return after_materializing(std::move(ctes), std::move(*result));
}

Plan plan_statement(const logical::OperatorGraph& graph, const settings::Settings& settings, Extras extras) {
  CostSheet sheet;
  extras.costs = &sheet;
  Plan result = plan_graph(graph, settings, false, extras);
  result.cost = sheet.total();
  if (extras.detail.costs) result.reads = sheet.reads();
  std::unordered_set<std::string> seen;
  std::erase_if(result.assumptions, [&](const std::string& assumption) { return !seen.insert(assumption).second; });
  return result;
}

}  // namespace

Plan plan(const logical::OperatorGraph& graph, const settings::Settings& settings, Detail detail) {
  return plan_statement(graph, settings, {detail});
}

Plan explain(const logical::OperatorGraph& graph, const settings::Settings& settings, bool with_costs,
             const ExprText& text) {
  Plan result = plan_statement(graph, settings, {{.words = true, .costs = with_costs}, &text});
  add_headings(result.stages, settings.version());
  return result;
}

}  // namespace advisor::physical
