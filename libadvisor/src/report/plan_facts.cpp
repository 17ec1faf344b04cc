#include "report/plan_facts.h"

#include <fmt/format.h>

#include <map>
#include <set>

#include "report/names.h"
#include "source/wording.h"

namespace advisor::report {
namespace {

std::string files_in_words(const OutputPlan& output) {
  std::string words = file_count(output.files_per_partition) + (output.partitioned ? " per partition" : "");
  if (const auto largest = output.bytes_per_file.max) words += ", each up to " + source::byte_size(*largest);
  return words;
}

}  // namespace

std::vector<FactSection> plan_facts(const StatementPlan& plan) {
  FactSection overlap{"OVERLAP"};
  for (const auto& group : plan.parallel_groups) {
    overlap.facts.push_back(
        {source::listed(group), plan.runs_in_parallel ? "run at the same time, as hive.exec.parallel is on."
                                                      : "could run at the same time, but hive.exec.parallel is off."});
  }
  FactSection joins{"JOINS"};
  for (const JoinPlan& join : plan.joins) {
    joins.facts.push_back({fmt::format("{}: {}", join_subject(join), in_words(join.strategy)), join.reason});
  }
  FactSection files{"FILES"};
  for (const OutputPlan& output : plan.outputs) {
    files.facts.push_back({fmt::format("{}: {}", output.table, files_in_words(output)), output.reason});
  }
  FactSection guesses{"ASSUMPTIONS"};
  for (const std::string& assumption : plan.assumptions) guesses.facts.push_back({"", assumption});

  std::vector<FactSection> sections = {overlap, joins, files, guesses};
  std::erase_if(sections, [](const FactSection& section) { return section.facts.empty(); });
  return sections;
}

std::string join_subject(const JoinPlan& join) {
  if (join.inputs.size() < 2) return "a join";
  return fmt::format("{} with {}", join.inputs.front(), source::listed(std::span(join.inputs).subspan(1)));
}

std::int64_t count_jobs(const StatementPlan& plan) {
  std::map<std::string_view, std::string_view> chosen_by;
  std::set<std::string_view> local_work;
  for (const Stage& stage : plan.stages) {
    for (const std::string& branch : stage.branches) chosen_by[branch] = stage.id;
    if (stage.kind == StageKind::LocalWork) local_work.insert(stage.id);
  }
  std::set<std::string_view> jobs;
  for (const Stage& stage : plan.stages) {
    if (!is_job(stage.kind)) continue;
    // A conditional map join is chosen through the local stage that builds its hash table.
    const bool after_local = stage.depends_on.size() == 1 && local_work.contains(stage.depends_on.front());
    const auto choice = chosen_by.find(after_local ? stage.depends_on.front() : stage.id);
    jobs.insert(choice == chosen_by.end() ? std::string_view(stage.id) : choice->second);
  }
  return static_cast<std::int64_t>(jobs.size());
}

}  // namespace advisor::report
