#pragma once

#include <optional>

#include "catalog/description/reader.h"
#include "catalog/table.h"

// What the rows of a description mean.
namespace advisor::catalog::description {

/// Without its name. A partition's description gives its table's layout, and no sizes.
Table to_table(const Description& description);

/// `subject` is what the command asked for. The values are empty if they do not fit the table's keys.
Partition to_partition(const Description& description, const Subject& subject, const Table& table);

/// Nothing if Hive had none.
std::optional<ColumnStatistics> to_column_statistics(const Description& description);

}  // namespace advisor::catalog::description
