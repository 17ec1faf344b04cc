#pragma once

#include <cstddef>
#include <map>
#include <memory>
#include <mutex>
#include <set>
#include <string>
#include <vector>

#include "analysis/script.h"
#include "repository/repository.h"

// Where scripts contradict the DDL of other files.
namespace advisor::repository {

struct SchemaMismatch {
  enum class Kind : std::uint8_t {
    Width,   ///< An insert gives `what` columns, apart from partition keys.
    Keys,    ///< An insert names the partition keys `what`.
    Column,  ///< A query names the column `what`.
  };
  Kind kind = Kind::Width;
  std::string what;

  auto operator<=>(const SchemaMismatch&) const = default;
};

struct SchemaMismatchAt {
  SchemaMismatch mismatch;
  std::shared_ptr<const catalog::Table> table;
  source::Range range;  ///< In the statement's text: the insert's target, or the column.
  /// Further columns would explain it: the insert is too wide, or the column is no slip for one that the table has.
  bool may_be_added = false;

  /// Whether a change of the table is a likelier cause than a slip. Tables seldom lose columns.
  bool may_be_change() const { return may_be_added || mismatch.kind == SchemaMismatch::Kind::Keys; }
};

/// Only against DDL that no description confirms, and that is not in the file at `path`.
std::vector<SchemaMismatchAt> mismatches_of(const analysis::AnalyzedStatement& statement,
                                            std::optional<std::string_view> path);

/// For a mismatch with a table in `default`: "db.table" for one of the same name that fits, and that is declared nearer
/// to the script at `path`.
std::optional<std::string> fitting_namesake(const Repository& repository, const SchemaMismatchAt& own,
                                            const std::string& path);

/// What one file does with one table.
struct TableUsage {
  std::set<SchemaMismatch> mismatches;
  std::set<std::string> written;  ///< The names of the columns of its inserts that are too wide.
  bool fits = false;              ///< It has an insert that fits.
  bool shows_change = false;      ///< One of its mismatches `may_be_change`.
};

/// Counts the mismatches with a table in all files that name it, when it is first asked for. Thread-safe.
class SchemaMismatches {
 public:
  /// Those that several scripts share, with their number. One to the width must outnumber the inserts that fit. For a
  /// column, one script that writes it and one that reads it are enough.
  using Shared = std::map<SchemaMismatch, std::size_t>;

  struct Tally {
    Shared shared;
    bool fits = false;  ///< Some script has an insert that fits.
    bool used = false;  ///< Some script inserts into the table, or contradicts it.
    std::vector<const Document*> showing_change;
  };

  const Tally& tally(const Repository& repository, const std::string& table) const;

  /// Whether several scripts contradict several tables that are declared together: in the file at `path`, or in its
  /// folder if each has a file of its own. Such DDL was saved once and left behind.
  bool is_outdated(const Repository& repository, const std::string& path) const;

 private:
  template <typename Value>
  struct Entry {
    std::once_flag once;
    Value value;
  };

  template <typename Key, typename Value, typename Work>
  const Value& once(std::map<Key, Entry<Value>>& entries, const Key& key, const Work& work) const;

  mutable std::mutex mutex_;
  mutable std::map<std::string, Entry<Tally>> by_table_;
  mutable std::map<std::string, Entry<bool>> outdated_;
  mutable std::map<const Document*, Entry<std::map<std::string, TableUsage>>> by_file_;
};

}  // namespace advisor::repository
