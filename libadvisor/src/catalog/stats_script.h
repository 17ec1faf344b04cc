#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "source/versions.h"

namespace advisor::catalog {

/// What to ask about a table, besides its description.
struct Questions {
  bool may_have_partitions = true;
  std::set<std::string> columns;
  std::vector<std::string> sample;  ///< Partitions, as `partition_name` gives them.
  bool wants_partition_sizes = false;
};

/// Those of a partitioned table take a sample on Hive 2, and cannot be described before that.
bool can_ask_about_columns(const Questions& questions, Release version);

/// Whether the script describes single partitions, or the columns of one.
bool asks_about_sample(const Questions& questions, Release version);

/// "dt=2025-01-31/hr=07"; empty if a client could not be trusted with it.
std::string partition_name(const std::vector<std::string>& keys, const std::vector<std::string>& values);

/// Whether the script can name this "db.table" or column.
bool can_ask_about(std::string_view name);

/// The commands whose saved output `Project` and `read_cluster` read. `tables` is by "db.table".
std::string stats_script(const std::map<std::string, Questions>& tables, Release version);

/// Whether `stats_script` wrote it. Some of its commands are meant to fail.
bool is_stats_script(std::string_view text);

}  // namespace advisor::catalog
