#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include "advisor/finding.h"

namespace advisor::lint {

class Context;

/// A number that a rule weighs its evidence against, and that the configuration can change.
struct Threshold {
  std::string_view name;  ///< Such as "wide-multi-insert.targets".
  std::int64_t value = 0;
  std::string_view meaning;
};

struct Rule {
  std::string_view name;
  std::string_view summary;               ///< One sentence.
  Severity severity = Severity::Warning;  ///< A finding with weaker evidence than usual may have a lower one.
  bool on_by_default = true;
  std::span<const Threshold> thresholds;
  /// Judges one statement. Null for the rules whose findings the linter makes itself.
  void (*check)(Context&) = nullptr;
};

using Rules = std::span<const Rule* const>;

}  // namespace advisor::lint
