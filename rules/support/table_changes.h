#pragma once

#include <memory>
#include <string>
#include <vector>

#include "lint/context.h"

// What a statement does to tables, for rules that follow a table through a script. EXPLAIN does none of it.
namespace advisor::rules {

/// Rows that an INSERT or a LOAD puts into a table.
struct Write {
  std::string table;  ///< "db.table"
  bool overwrite = false;
  const syntax::PartitionSpec* partition = nullptr;  ///< Never null.
  source::Range range;
};

std::vector<Write> writes(const lint::Context& context);

/// The action of an `ALTER TABLE ... DROP PARTITION`, or null.
const syntax::alter::DropPartitions* dropped_partitions(const lint::Context& context);

/// The statement of a `DROP TABLE`, or null.
const syntax::Drop* dropped_table(const lint::Context& context);

/// The table that a `CREATE TABLE` leaves, or null.
std::shared_ptr<const catalog::Table> created_table(const lint::Context& context);

/// Whether it is a `dfs` or shell command that deletes or moves files.
bool removes_files(const lint::Context& context);

/// Whether Hive deletes the files of an external table that is dropped.
bool purges(const catalog::Table& table);

}  // namespace advisor::rules
