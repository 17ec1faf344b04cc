#pragma once

#include <cstddef>
#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <tuple>
#include <unordered_map>
#include <vector>

#include "advisor/document.h"
#include "advisor/options.h"
#include "catalog/project.h"
#include "repository/ddl_history.h"
#include "repository/ddl_scan.h"
#include "repository/hidden_names.h"
#include "repository/launchers.h"

namespace advisor::repository {

/// The tables that a project's scripts leave behind. Thread-safe.
///
/// The work is put off in three steps: a scan notes which files mention a name after CREATE or ALTER, or could spell
/// it; a file is cut into statements when one of its names is asked for; and only the statements about that table are
/// run, after those about the tables that they read.
class DdlIndex : public catalog::Declarations {
 public:
  /// The options give the target, settings, variables and database that each file starts with. `described` holds what
  /// is known of tables apart from their DDL.
  DdlIndex(std::span<const ScannedScript> scripts, Options options, std::shared_ptr<const Launchers> launchers,
           catalog::Project described);
  ~DdlIndex() override;
  DdlIndex(const DdlIndex&) = delete;
  DdlIndex& operator=(const DdlIndex&) = delete;

  std::vector<std::string> names(std::string_view folder) const override;
  std::vector<catalog::Provenance> declarations(std::string_view qualified_name) const override;
  /// Asking on behalf of each of a table's files takes linear time in all.
  std::shared_ptr<const catalog::Table> find(std::string_view qualified_name,
                                             std::string_view ignored_path) const override;
  bool made_by_query(std::string_view qualified_name) const override;
  bool may_be_view(std::string_view qualified_name) const override;
  bool is_unknown_to_all(std::string_view qualified_name) const;
  const std::set<std::string, std::less<>>& functions() const override { return functions_; }
  std::shared_ptr<const Document> document(std::string_view path) const override;

  /// "db.table" for the tables of that name in all databases.
  std::vector<std::string> namesakes(std::string_view table) const;

  const Options& options() const { return options_; }
  /// Empty for a path that is not the project's.
  const DdlOutline& outline(std::string_view path) const;

 private:
  struct File;
  struct Name;
  class Search;

  /// A table's history, or the table with the size of what fills it.
  struct Answer {
    std::shared_ptr<const History> history;
    std::shared_ptr<const catalog::Table> filled;
    int reach = 0;     // How far it has drawn on other tables.
    bool cut = false;  // It would have drawn further.
  };
  using Question = std::tuple<std::string, bool, int>;  // The name, whether for the size, and the reach if it is cut.

  using FilesByTable = std::map<std::string, std::vector<std::size_t>, std::less<>>;

  const File& outlined(std::size_t number) const;
  Name* entry_of(std::string_view name) const;
  const FilesByTable& tables_named(std::string_view bare) const;
  const std::vector<std::size_t>& files_about(std::string_view qualified_name) const;
  std::vector<std::size_t> files_inserting(std::string_view qualified_name) const;
  Answer answer(std::string_view qualified_name, bool for_size, int reach) const;
  std::optional<Document> load_source(const SourceLoader& host, std::string_view path, std::string_view from) const;

  Options options_;
  std::shared_ptr<const Launchers> launchers_;
  catalog::Project described_;
  HiddenNames hidden_;
  mutable std::vector<File> files_;                            // In the order in which migrations would run.
  std::unordered_map<std::string_view, std::size_t> by_path_;  // Into `files_`.
  mutable std::unordered_map<std::string, std::unique_ptr<Name>> by_name_;  // By the name without its database.
  std::set<std::string, std::less<>> functions_;
  mutable std::once_flag inserts_once_;
  mutable std::unordered_map<std::string, std::vector<std::size_t>> inserts_;  // Likewise.
  mutable std::mutex mutex_;
  mutable std::map<Question, Answer> answers_;
};

}  // namespace advisor::repository
