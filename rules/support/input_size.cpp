#include "rules/support/input_size.h"

#include "logical/estimate/saturating.h"

namespace advisor::rules {

std::optional<std::int64_t> input_bytes(const physical::Plan& plan) {
  std::int64_t total = 0;
  for (const physical::ScanRecord& scan : plan.scans) {
    if (!scan.bytes) return std::nullopt;
    total = logical::saturating_add(total, *scan.bytes);
  }
  return total;
}

void ask_for_sizes(lint::Context& context) {
  for (const physical::ScanRecord& scan : context.plan()->scans) {
    if (!scan.bytes) context.needs_statistics(scan.table);
  }
}

}  // namespace advisor::rules
