#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "physical/mapreduce/jobs.h"
#include "physical/volume.h"

namespace advisor::physical::mapreduce {

/// What becomes of a job whose reducer is a join.
struct JoinChoice {
  JoinDecision decision;
  std::vector<std::size_t> candidates;  ///< The inputs that Hive considers streaming.
  std::vector<std::size_t> streamed;    ///< The input that a map join streams, or one for each of a conditional's.
  std::optional<std::size_t> expected;  ///< Which of those a conditional will probably run; else the shuffle join.
  std::int64_t hashed_bytes = 0;        ///< Of an unconditional map join, with stand-ins for unknown sizes.
  bool hashed_bytes_guessed = false;
};

/// Follows CommonJoinTaskDispatcher.processCurrentTask, 1.2 to 4.0, which compares sizes on disk. A table of unknown
/// size is taken to be large.
JoinChoice choose_join(const Context& context, const Jobs& jobs, Volumes& volumes, logical::OperatorId join);

}  // namespace advisor::physical::mapreduce
