#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "physical/context.h"
#include "physical/plan.h"

// The operator graph as the Tez compiler reshapes it. Only the links change: what a step computes stays in the graph.
namespace advisor::physical::tez {

/// Indexes `Flow::steps`. An operator's step has the operator's id; steps that the compiler adds follow.
using StepId = logical::OperatorId;

enum class Role : std::uint8_t {
  Scan,
  Compute,
  Join,
  Union,
  Shuffle,  ///< Ends a vertex.
  Sink,
  PruningEvent,  ///< Tells the scan `target` which partitions to read.
  FilterKeys,    ///< Gathers the join keys of one task in a bloom filter.
  FilterMerge,   ///< Makes one bloom filter of those of all tasks.
  Relay,         ///< Passes rows on, where two edges would otherwise join the same vertices.
};

enum class EdgeKind : std::uint8_t { Sorted, Unsorted, Broadcast, Bucketed, OneToOne, CrossProduct };

struct Step {
  Role role = Role::Compute;
  logical::OperatorId source = 0;  ///< Its operator; for an added step, the one whose rows it reads.
  std::vector<StepId> parents;
  std::vector<StepId> children;
  bool removed = false;

  EdgeKind edge = EdgeKind::Sorted;  ///< Of a shuffle.
  std::int64_t reducers = 1;
  bool fixed_reducers = false;
  std::optional<StepId> target;        ///< The scan that an event, or a shuffle without children, filters at run time.
  std::vector<StepId> filters;         ///< Of a scan: the steps whose target it is.
  std::vector<logical::ExprPtr> keys;  ///< What an event or a bloom filter holds.
  logical::ExprPtr pruned_key;         ///< What an event is tested against, over the columns of `target`.

  JoinStrategy strategy = JoinStrategy::Shuffle;  ///< Of a join.
  std::size_t streamed = 0;                       ///< The input whose vertex it runs in, unless it is shuffled.
  std::int64_t hashed_bytes = 0;                  ///< In each task.

  bool hashes() const {
    return role == Role::Join && strategy != JoinStrategy::Shuffle && strategy != JoinStrategy::SortMergeBucket;
  }
};

class Flow {
 public:
  Flow() = default;
  /// Every join starts out shuffled, and every shuffle has its reducer count.
  explicit Flow(const Context& context);

  Step& operator[](StepId id) { return steps_[id]; }
  const Step& operator[](StepId id) const { return steps_[id]; }
  StepId size() const { return static_cast<StepId>(steps_.size()); }

  /// Adds a step as the last child of `parent`. This invalidates references to the others.
  StepId add(Role role, StepId parent);
  /// Removes a join's shuffle of one input, so that the join runs in that input's vertex.
  void unshuffle(StepId join, std::size_t input);
  /// Makes the children of `from` the last children of `to`.
  void move_children(StepId from, StepId to);
  /// Removes a step without children, and whatever then feeds nothing: its inputs, and the filters of its scans.
  void remove(StepId id);

  /// The step that starts the vertex of `id`, following the streamed side of joins and the first branch of unions.
  StepId vertex_root(StepId id) const;
  /// For each step, the lowest id of those that no shuffle parts it from. All branches of a union count as one vertex.
  std::vector<StepId> vertices() const;

 private:
  std::vector<Step> steps_;
};

}  // namespace advisor::physical::tez
