#pragma once

#include <string>
#include <vector>

#include "catalog/table.h"
#include "syntax/ast.h"

namespace advisor::catalog {

/// The constant that `spec` gives each of the table's partition keys; empty unless it gives them all.
std::vector<std::string> partition_values(const syntax::PartitionSpec& spec, const Table& table);

/// Forgets the sizes of the partitions that `spec` may select, and so the table's totals.
void forget_sizes(const syntax::PartitionSpec& spec, Table& table);

/// Applies any action but a rename. Applying one twice does no harm, as the table may be known from after it ran.
void alter(const syntax::AlterTable& statement, Table& table);

}  // namespace advisor::catalog
