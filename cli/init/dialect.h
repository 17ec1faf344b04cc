#pragma once

#include <set>
#include <string>

// Other databases and languages use the extensions of HiveQL too. These functions take text in lower case.
namespace advisor::cli {

bool speaks_hive(const std::string& text);

/// Whether it has what only other databases have.
bool speaks_another_dialect(const std::string& text);

bool sets_up_spark(const std::string& text);

/// Whether it may call a function of Oracle's, MySQL's or SQL Server's. Only a check can tell.
bool names_foreign_function(const std::string& text);

/// Whether a folder on the path has such a name. It may only say where the data comes from.
bool is_filed_under_another_database(const std::string& path);

/// The same for an engine that has Hive's own clauses too, such as INSERT OVERWRITE.
bool is_filed_under_kindred_engine(const std::string& path);

/// Whether it speaks another dialect, and has nothing that only Hive has.
bool is_for_another_database(const std::string& text);

/// The names after words such as FROM, without their databases. It takes text that does not parse.
std::set<std::string> tables_named_in(const std::string& text);

}  // namespace advisor::cli
