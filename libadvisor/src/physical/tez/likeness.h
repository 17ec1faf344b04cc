#pragma once

#include <cstddef>
#include <set>
#include <string>
#include <unordered_map>

#include "physical/tez/flow.h"

namespace advisor::physical::tez {

/// Tells which steps Hive takes to do the same. It compares their text, in which a column goes by its name in the
/// table or by its position in the input (Operator.logicalEquals).
class Likeness {
 public:
  Likeness(const Context& context, const Flow& flow) : context_(context), flow_(flow) {}

  /// Whether the two would give the same rows from the same input.
  bool alike(StepId a, StepId b);
  /// Whether that is also true of everything upstream.
  bool alike_upstream(StepId a, StepId b);

  bool same_partitions(StepId a, StepId b);
  bool same_columns(StepId a, StepId b) { return columns_read(a) == columns_read(b); }
  /// Whether each run-time filter of one scan has its like on the other.
  bool same_filters(StepId a, StepId b);

  /// Records that the scan `kept` now reads for `dropped` too; `same_rows` if both had the same filter.
  void absorb(StepId kept, StepId dropped, bool same_rows);

 private:
  std::size_t digest(StepId id);
  std::set<std::string>& columns_read(StepId scan);
  bool alike_scans(StepId a, StepId b);

  const Context& context_;
  const Flow& flow_;
  std::unordered_map<StepId, std::size_t> digests_;
  std::unordered_map<StepId, std::set<std::string>> columns_;
  std::set<StepId> widened_;  ///< Scans whose pushed filter has become an OR of several.
  int depth_ = 0;
};

}  // namespace advisor::physical::tez
