#include "lint/rule.h"

namespace advisor::rules {

// Only the linter knows which suppressions were used, so it makes these findings itself.
extern const lint::Rule kUnusedSuppression{
    .name = lint::kUnusedSuppressionName,
    .summary = "A `hive-advisor: ignore` comment silences nothing.",
    .severity = Severity::Note,
};

}  // namespace advisor::rules
