#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "advisor/document.h"
#include "advisor/options.h"
#include "catalog/table.h"

namespace advisor::catalog {

/// The tables that a project's scripts leave behind. Thread-safe.
///
/// The work is put off in three steps: a scan notes which files mention a name after CREATE or ALTER; a file is cut
/// into statements when one of its names is asked for; and only the statements about that table are parsed.
class DdlIndex {
 public:
  /// The options give the target, settings, variables and database that each file starts with.
  DdlIndex(std::vector<std::shared_ptr<const Document>> files, Options options);
  ~DdlIndex();
  DdlIndex(const DdlIndex&) = delete;
  DdlIndex& operator=(const DdlIndex&) = delete;

  /// "db.table" for everything that is created.
  std::vector<std::string> names() const;

  /// Whether any file may define or change a table of this name.
  bool mentions(std::string_view qualified_name) const { return !files_naming(qualified_name).empty(); }

  /// Whether the file at `path` may define or change a table of this name.
  bool concerns(std::string_view qualified_name, std::string_view path) const;

  /// The table as each file that creates it leaves it.
  std::vector<Table> declarations(std::string_view qualified_name, std::string_view ignored_path) const;

  /// What the declarations agree on, after the ALTERs of other files; nothing if they disagree.
  std::optional<Table> find(std::string_view qualified_name, std::string_view ignored_path) const;

 private:
  struct File;
  class Search;

  const File& outlined(std::size_t number) const;
  const std::vector<std::size_t>& files_naming(std::string_view qualified_name) const;

  Options options_;
  mutable std::vector<File> files_;                                    // In the order in which migrations would run.
  std::unordered_map<std::string, std::vector<std::size_t>> by_name_;  // By the name without its database.
};

}  // namespace advisor::catalog
