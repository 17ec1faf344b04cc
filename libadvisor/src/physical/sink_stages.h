#pragma once

#include <optional>
#include <string>
#include <vector>

#include "physical/context.h"
#include "physical/merge_choice.h"
#include "physical/stage_graph.h"

namespace advisor::physical {

/// The stages that follow the jobs on both engines: fetch, move, merge, statistics and the DDL of a CTAS.
class SinkStages {
 public:
  /// Numbers the fetch or the moves, which come first. On Tez, add the dependency collection next.
  SinkStages(const Context& context, StageGraph& stages);

  /// Makes every move wait for `barrier`, a dependency collection, as on Tez.
  void set_barrier(StageId barrier) { barrier_ = barrier; }

  /// Numbers and links all that follows a FileSink written by `job`. Call it when Hive's walk reaches the sink; on
  /// MapReduce, `has_reducer` is whether the job has one at that moment. A second call for a sink only adds links.
  void attach(logical::OperatorId sink, StageId job, bool has_reducer = false);

  /// Adds the stages that Hive makes last, and links the fetch. The stage graph is then complete.
  void finish();

  const MergeChoice& merge(std::size_t destination) const { return tails_[destination].merge; }

 private:
  struct Tail {
    std::optional<StageId> move;
    std::optional<StageId> stats;
    std::optional<StageId> conditional;  ///< Of its merge.
    MergeChoice merge;
    bool attached = false;
  };

  void add_stats(std::size_t destination);
  void add_merge(std::size_t destination, StageId job);
  StageId add_merge_job(std::size_t destination, std::string purpose);
  void link_move(std::size_t destination, StageId parent);
  void add_create_table(std::size_t destination);
  void add_column_statistics();
  std::vector<StageId> leaves() const;

  const Context& context_;
  StageGraph& stages_;
  std::vector<Tail> tails_;
  std::optional<StageId> fetch_;
  std::optional<StageId> barrier_;
  bool column_statistics_ = false;
};

}  // namespace advisor::physical
