#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "analysis/script.h"

// Tells a script that is written for another engine than Hive.
namespace advisor::analysis {

struct OtherEngine {
  source::Range sign;  ///< In the file.
  std::string reason;  ///< Why the file is skipped.
};

bool is_in_other_dialect(const AnalyzedStatement& statement);

/// By its comments and variables, by `other_client` as in `Embedding`, or by its syntax.
std::optional<OtherEngine> find_other_engine(const Script& script, std::string_view other_client);

}  // namespace advisor::analysis
