#pragma once

#include "physical/tez/filter_sources.h"

// What Hive expects a run-time filter to cost and to save (TezCompiler).
namespace advisor::physical::tez {

/// The bytes of the distinct keys that a pruning event sends.
std::int64_t event_bytes(const Context& context, const RunTimeFilter& filter);

/// The entries that a bloom filter is sized for.
std::int64_t bloom_entries(const Context& context, const RunTimeFilter& filter);

/// The share of the scan's rows that a bloom filter removes, less one row for each that is put into it.
double net_benefit(const Context& context, const RunTimeFilter& filter);

/// Whether a bloom filter has fewer distinct keys than the scan; nothing without column statistics.
std::optional<bool> narrows_keys(const Context& context, const RunTimeFilter& filter);

}  // namespace advisor::physical::tez
