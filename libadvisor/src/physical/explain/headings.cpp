#include "physical/explain/headings.h"

#include <string_view>

#include "physical/traits.h"

namespace advisor::physical {
namespace {

std::string_view heading_of(StageKind kind, Release version) {
  switch (kind) {
    case StageKind::MapReduce:
    case StageKind::MapOnly:
      return "Map Reduce";
    case StageKind::LocalWork:
      return "Map Reduce Local Work";
    case StageKind::Conditional:
      return "Conditional Operator";
    case StageKind::MergeFiles:
      return "Merge File Operator";
    case StageKind::Tez:
      return "Tez";
    case StageKind::DependencyCollection:
      return "Dependency Collection";
    case StageKind::Move:
      return "Move Operator";
    case StageKind::Stats:
      return traits::kOneStatisticsStage.has(version) ? "Stats Work" : "Stats-Aggr Operator";
    case StageKind::Ddl:
      return traits::kNamesDdlStages.has(version) ? "Create Table" : "Create Table Operator";
    case StageKind::Fetch:
      break;
  }
  return "Fetch Operator";
}

}  // namespace

void add_headings(std::vector<Stage>& stages, Release version) {
  for (Stage& stage : stages) {
    if (stage.heading.empty()) stage.heading = heading_of(stage.kind, version);
    if (stage.kind == StageKind::Fetch && stage.operator_trees.empty()) {
      stage.operator_trees.push_back({TreeSide::Fetch, {{.name = "ListSink"}}});
    }
  }
}

}  // namespace advisor::physical
