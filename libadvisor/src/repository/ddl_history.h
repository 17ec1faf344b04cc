#pragma once

#include <cstddef>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <utility>
#include <vector>

#include "catalog/table.h"
#include "repository/ddl_outline.h"

namespace advisor::repository {

/// A parsed ALTER.
class Alteration {
 public:
  explicit Alteration(const DdlStatement& alter)
      : deferred_(alter.deferred), parsed_(analysis::parse_deferred(*deferred_)) {}

  void apply(catalog::Table& table) const;

 private:
  std::shared_ptr<const analysis::Deferred> deferred_;
  analysis::AnalyzedStatement parsed_;
};

/// What all files say of one table. Files go by their numbers.
class History {
 public:
  /// A file that only alters the table.
  struct Migration {
    std::size_t file = 0;
    bool numbered = false;
    std::vector<Alteration> changes;
  };

  void add(std::size_t file, catalog::Table table);
  /// Whether the declarations so far leave the table unknown to every file, whatever more there are.
  bool is_ambiguous() const { return versions_.size() == kMostVersions || is_scratch(); }

  /// What the declarations agree on, after the migrations. Thread-safe, and the same answer is the same object.
  std::shared_ptr<const catalog::Table> table(std::optional<std::size_t> ignored) const;

  std::vector<catalog::Provenance> declarations;
  std::vector<Migration> migrations;
  std::vector<std::size_t> made_by_query;  ///< The files that fill it as they create it.

 private:
  /// Three stand for any more: ignoring one file then still leaves a conflict.
  static constexpr std::size_t kMostVersions = 3;
  /// A name that more scripts fill by a query is each one's scratch table. Binding them all would take seconds.
  static constexpr std::size_t kMostQueries = 10;

  bool is_scratch() const { return made_by_query.size() > kMostQueries; }

  /// The declarations that agree with one another. Only the first two can ever be the first that is not ignored.
  struct Version {
    std::vector<std::pair<std::size_t, catalog::Table>> first;
    std::size_t count = 0;
  };

  const catalog::Table* agreed(std::optional<std::size_t> ignored) const;
  catalog::Table migrated(catalog::Table table, const Migration* skipped) const;

  std::vector<Version> versions_;
  mutable std::mutex mutex_;
  /// By the table that it is made from, and the migration that is left out.
  mutable std::map<std::pair<const catalog::Table*, const Migration*>, std::shared_ptr<const catalog::Table>> tables_;
};

}  // namespace advisor::repository
