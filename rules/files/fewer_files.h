#pragma once

#include <optional>

#include "lint/context.h"

// The fixes that leave an output fewer files. Each gives nothing where it does not apply.
namespace advisor::rules {

/// Sends the rows of each dynamic partition to one writer, with CLUSTER BY or DISTRIBUTE BY; those of a large partition
/// to a few, by a hash of other columns.
std::optional<lint::Proposal> distribute_by_partition(const lint::Context& context,
                                                      const physical::OutputForecast& output);

/// Changes the settings that keep Hive from merging the files.
std::optional<lint::Proposal> make_merge_work(const lint::Context& context, const physical::OutputForecast& output);

/// Writes a small output through one reducer, with ORDER BY.
std::optional<lint::Proposal> write_with_one_reducer(const lint::Context& context,
                                                     const physical::OutputForecast& output);

}  // namespace advisor::rules
