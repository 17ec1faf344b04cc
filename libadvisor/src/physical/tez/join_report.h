#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "physical/context.h"
#include "physical/plan.h"

namespace advisor::physical::tez {

/// What keeps a join from being broadcast.
enum class Blocker : std::uint8_t { None, ConversionOff, Size, Keys, MergedOuterJoins, FullJoin, CrossProductEdge };

struct JoinChoice {
  JoinStrategy strategy = JoinStrategy::Shuffle;
  Blocker blocker = Blocker::None;
  std::size_t streamed = 0;  ///< Of a shuffled join, the input that would be if the threshold were high enough.
  std::int64_t parts = 1;    ///< The buckets or reducers that the hashed inputs are split over.
};

/// The record of a choice, with its reason in words. `sizes` are the inputs' as hash tables.
JoinDecision report_join(const Context& context, logical::OperatorId join, const JoinChoice& choice,
                         const std::vector<std::int64_t>& sizes, std::vector<std::string>& assumptions);

}  // namespace advisor::physical::tez
