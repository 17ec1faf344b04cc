#include "catalog/project.h"

#include <algorithm>
#include <mutex>
#include <unordered_map>
#include <utility>

#include "catalog/ddl_index.h"
#include "catalog/description/index.h"
#include "source/ascii.h"

namespace advisor::catalog {

struct Project::Index {
  explicit Index(ProjectSources sources)
      : ddl(sources.schemas, {.target = sources.target,
                              .settings = std::move(sources.settings),
                              .variables = std::move(sources.variables),
                              .database = source::lower(sources.database)}),
        descriptions(sources.descriptions, source::lower(sources.database)) {
    for (const auto* files : {&sources.schemas, &sources.descriptions}) {
      for (const auto& file : *files) documents.emplace(file->path, file);
    }
    for (TableFacts& stated : sources.facts) {
      const bool qualified = stated.table.find('.') != std::string::npos;
      const std::string name = source::lower(qualified ? stated.table : sources.database + "." + stated.table);
      facts.insert_or_assign(name, std::move(stated));
    }
  }

  std::optional<Table> build(std::string_view name, std::string_view ignored_path) const {
    auto table = descriptions.find(name);
    auto declared = ddl.find(name, ignored_path);
    if (!table) {
      table = std::move(declared);
    } else if (declared) {
      table->declared_at = std::move(declared->declared_at);
      if (table->view_text.empty() && table->kind == declared->kind) {
        table->view_text = std::move(declared->view_text);
        table->default_database = std::move(declared->default_database);
      }
    }
    if (table) descriptions.add_parts(*table);
    return table;
  }

  DdlIndex ddl;
  description::Index descriptions;
  std::unordered_map<std::string_view, std::shared_ptr<const Document>> documents;
  std::map<std::string, TableFacts> facts;

  mutable std::mutex mutex;
  /// By name, and by the path that was ignored where that matters.
  mutable std::map<std::pair<std::string, std::string>, std::shared_ptr<const Table>> built;
};

Project::Project() = default;
Project::Project(ProjectSources sources) : index_(std::make_shared<const Index>(std::move(sources))) {}

const std::vector<DescriptionError>& Project::errors() const {
  static const std::vector<DescriptionError> none;
  return index_ ? index_->descriptions.errors() : none;
}

std::vector<std::string> Project::names() const {
  if (!index_) return {};
  std::vector<std::string> names = index_->ddl.names();
  for (std::string& name : index_->descriptions.names()) names.push_back(std::move(name));
  std::ranges::sort(names);
  names.erase(std::unique(names.begin(), names.end()), names.end());
  return names;
}

std::shared_ptr<const Table> Project::find(std::string_view qualified_name, std::string_view ignored_path) const {
  if (!index_) return nullptr;
  if (!index_->ddl.concerns(qualified_name, ignored_path)) ignored_path = {};
  std::pair<std::string, std::string> key(qualified_name, ignored_path);
  {
    const std::lock_guard lock(index_->mutex);
    if (const auto known = index_->built.find(key); known != index_->built.end()) return known->second;
  }
  // Parsing takes place outside the lock. Two threads may build the same table; the first one's is kept.
  auto table = index_->build(qualified_name, ignored_path);
  // An editor asks for every prefix of a name, and those answers are not worth keeping.
  if (!table && !index_->ddl.mentions(qualified_name)) return nullptr;
  if (table) apply_facts(*table);
  auto shared = table ? std::make_shared<const Table>(std::move(*table)) : nullptr;
  const std::lock_guard lock(index_->mutex);
  return index_->built.try_emplace(std::move(key), std::move(shared)).first->second;
}

std::vector<Provenance> Project::declarations(std::string_view qualified_name) const {
  std::vector<Provenance> places;
  if (!index_) return places;
  for (Table& table : index_->ddl.declarations(qualified_name, {})) places.push_back(std::move(*table.declared_at));
  return places;
}

std::shared_ptr<const Document> Project::document(std::string_view path) const {
  if (!index_) return nullptr;
  const auto found = index_->documents.find(path);
  return found == index_->documents.end() ? nullptr : found->second;
}

void Project::apply_facts(Table& table) const {
  if (!index_) return;
  const auto found = index_->facts.find(table.qualified_name());
  if (found == index_->facts.end()) return;
  if (found->second.compression) table.compression = found->second.compression;
  if (found->second.partitions) table.partition_count = found->second.partitions;
}

}  // namespace advisor::catalog
