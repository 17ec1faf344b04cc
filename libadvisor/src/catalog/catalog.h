#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "catalog/project.h"
#include "catalog/table.h"
#include "source/shared_map.h"

namespace advisor::catalog {

/// "table" for "db.table".
inline std::string_view unqualified(std::string_view name) { return name.substr(name.rfind('.') + 1); }

/// A table that was asked for, with the answer.
struct Lookup {
  std::string database;
  std::string name;
  std::shared_ptr<const Table> table;
};

/// The tables that a statement sees: the project's, under what the script has done so far. Copies are cheap.
class Catalog {
 public:
  /// The project's DDL from `script_path` is left out: the script's own statements count only once they have run.
  explicit Catalog(Project project = {}, std::string database = "default", std::string script_path = {});

  const Project& project() const { return project_; }
  const std::string& current_database() const { return *database_; }
  const std::string& script_path() const { return *script_path_; }
  void use(std::string database);

  /// "db.name". An empty `database` means the current one, here and below.
  std::string qualify(std::string_view database, std::string_view name) const;

  /// The table or view, or null if nothing is known of it.
  std::shared_ptr<const Table> find(std::string_view database, std::string_view name) const;
  /// The same for "db.name".
  std::shared_ptr<const Table> find(std::string_view qualified_name) const;

  /// As `find`, but unless a view is dropped it may leave out a table that only the DDL of other files tells of. That
  /// takes long to work out, and is dropped whatever it is like.
  std::shared_ptr<const Table> find_for_drop(std::string_view database, std::string_view name, bool drops_view) const;

  /// From now on this catalog and its copies note each `find` there. Null ends that.
  void log_to(std::vector<Lookup>* log) { log_ = log; }

  /// Adds or replaces a table. A temporary one hides a lasting one of the same name until it is dropped.
  /// Throws a `source::Refusal`, and forgets the table, once the versions that it has made take too much memory.
  void put(Table table);
  /// Whether they take half of that, from when on it is not worth making more of them only to follow sizes.
  bool crowded() const;
  void drop(std::string_view database, std::string_view name);
  void drop_database(std::string_view database);

  /// Notes a CREATE FUNCTION, or a CREATE MACRO with so many parameters.
  void add_function(std::string_view name, std::optional<std::size_t> parameters = {});
  /// Of a macro that the script has made.
  std::optional<std::size_t> macro_parameters(std::string_view name) const;
  /// Whether the script so far or any file of the project makes a function of this name, in whichever database.
  bool declares_function(std::string_view name) const;
  /// Differs between catalogs whose scripts have made other functions.
  std::uint32_t function_fingerprint() const { return function_fingerprint_; }

 private:
  struct Entry {
    std::shared_ptr<const Table> table;   ///< Null once dropped.
    std::shared_ptr<const Table> hidden;  ///< By a temporary table.
    int time = 0;
  };

  std::shared_ptr<const Table> look_up(std::string_view database, std::string_view name) const;

  Project project_;
  std::vector<Lookup>* log_ = nullptr;
  std::shared_ptr<const std::string> database_;
  std::shared_ptr<const std::string> script_path_;
  source::SharedMap<Entry> changed_;
  source::SharedMap<int> databases_dropped_at_;
  source::SharedMap<std::optional<std::size_t>> functions_;
  std::size_t bytes_ = 0;  // Of all versions of tables up to this catalog. Earlier statements keep them alive.
  int time_ = 0;           // Counts dropped databases, so that dropping one need not visit its tables.
  std::uint32_t function_fingerprint_ = 0;
};

}  // namespace advisor::catalog
