#pragma once

#include <functional>
#include <map>
#include <memory>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "advisor/document.h"
#include "advisor/options.h"
#include "catalog/table.h"

namespace advisor::catalog {

struct ProjectSources {
  std::vector<std::shared_ptr<const Document>> descriptions;  ///< Saved DESC FORMATTED output.
  std::vector<TableFacts> facts;
  std::string database = "default";  ///< Of tables for which none is named.
  Target target;
};

/// A text that was given as statistics and cannot serve as such.
struct DescriptionError {
  std::string path;
  std::string message;  ///< The cause, with its line where it has one.
};

class Answers;

/// The tables that a project's scripts leave behind. Working that out takes the interpreter, which a later part has.
class Declarations {
 public:
  virtual ~Declarations() = default;

  /// "db.table" for everything that is created; or, given a folder, for the tables of the files that may name it.
  virtual std::vector<std::string> names(std::string_view folder) const = 0;
  /// The CREATE of each file that leaves the table behind.
  virtual std::vector<Provenance> declarations(std::string_view qualified_name) const = 0;
  /// What the declarations agree on, after the ALTERs of other files; null if they disagree. The file at
  /// `ignored_path` does not count. The same answer is the same object, which lives as long as this.
  virtual std::shared_ptr<const Table> find(std::string_view qualified_name, std::string_view ignored_path) const = 0;
  /// Whether its columns are those of a query, so that their types are our inference.
  virtual bool made_by_query(std::string_view qualified_name) const = 0;
  /// Quick, as it runs no statement.
  virtual bool may_be_view(std::string_view qualified_name) const = 0;
  /// And macros; without their databases.
  virtual const std::set<std::string, std::less<>>& functions() const = 0;
  virtual std::shared_ptr<const Document> document(std::string_view path) const = 0;
};

/// What a project's files say of its tables. Indexed by name at once, and parsed when a table is first asked for.
/// Immutable and thread-safe; copies are cheap.
class Project {
 public:
  /// Knows no table.
  Project();
  explicit Project(ProjectSources sources);

  /// This project with the tables of its DDL.
  Project with(std::shared_ptr<const Declarations> ddl) const;
  /// Null if it has none.
  const Declarations* ddl() const { return ddl_.get(); }

  const std::vector<DescriptionError>& errors() const;
  /// Whether anything gives the size of any table.
  bool has_statistics() const;

  /// "db.table" for all that is declared or described, sorted. Given the name of a folder, it leaves out most of those
  /// whose location does not go through one of that name, without reading them.
  std::vector<std::string> names(std::string_view folder = {}) const;

  /// The table or view called "db.table": its description, else its DDL.
  /// Null if there is neither, or only declarations that disagree.
  /// The DDL in the file at `ignored_path` does not count.
  std::shared_ptr<const Table> find(std::string_view qualified_name, std::string_view ignored_path = {}) const;

  /// The same, given what `Declarations::find` makes of it.
  std::shared_ptr<const Table> complete(std::string_view qualified_name,
                                        const std::shared_ptr<const Table>& declared) const;

  /// Every CREATE of that name.
  std::vector<Provenance> declarations(std::string_view qualified_name) const;

  /// The text that a `Provenance` points into, or null.
  std::shared_ptr<const Document> document(std::string_view path) const;

  /// Whether any file has a CREATE FUNCTION or CREATE MACRO of this name, which is given without a database.
  bool declares_function(std::string_view name) const;

  /// What a saved SHOW FUNCTIONS lists, sorted: built-ins, and "db.name" for the others. Empty if none was given.
  std::span<const std::string> listed_functions() const;
  /// What the statistics script has asked.
  const Answers& answers() const;
  /// Whether the saved output of the metastore's query is among the sources, so that every table is known.
  bool knows_metastore() const;

  /// Adds what the configuration states of a table with this name.
  void apply_facts(Table& table) const;

 private:
  struct Index;
  std::shared_ptr<const Index> index_;
  std::shared_ptr<const Declarations> ddl_;
};

}  // namespace advisor::catalog
