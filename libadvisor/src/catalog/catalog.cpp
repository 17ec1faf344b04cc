#include "catalog/catalog.h"

#include <utility>

namespace advisor::catalog {

Catalog::Catalog(Project project, std::string database, std::string script_path)
    : project_(std::move(project)),
      database_(std::move(database)),
      script_path_(std::make_shared<const std::string>(std::move(script_path))) {}

void Catalog::use(std::string database) { database_ = std::move(database); }

std::string Catalog::qualify(std::string_view database, std::string_view name) const {
  return std::string(database.empty() ? database_ : database).append(".").append(name);
}

std::shared_ptr<const Table> Catalog::find(std::string_view database, std::string_view name) const {
  std::shared_ptr<const Table> table = look_up(database, name);
  if (log_ != nullptr)
    log_->push_back({std::string(database.empty() ? database_ : database), std::string(name), table});
  return table;
}

std::shared_ptr<const Table> Catalog::look_up(std::string_view database, std::string_view name) const {
  const std::string qualified = qualify(database, name);
  const int* dropped_at = databases_dropped_at_.find(database.empty() ? database_ : database);
  if (const Entry* entry = changed_.find(qualified)) {
    return dropped_at != nullptr && entry->time < *dropped_at ? nullptr : entry->table;
  }
  if (dropped_at != nullptr) return nullptr;
  return project_.find(qualified, *script_path_);
}

void Catalog::put(Table table) {
  Entry entry{.time = time_};
  std::string qualified = table.qualified_name();
  if (table.temporary) {
    const Entry* earlier = changed_.find(qualified);
    const bool replaces = earlier != nullptr && earlier->table && earlier->table->temporary;
    entry.hidden = replaces ? earlier->hidden : find(table.database, table.name);
  }
  entry.table = std::make_shared<const Table>(std::move(table));
  changed_.set(std::move(qualified), std::move(entry));
}

void Catalog::drop(std::string_view database, std::string_view name) {
  std::string qualified = qualify(database, name);
  const Entry* entry = changed_.find(qualified);
  changed_.set(std::move(qualified), {entry != nullptr ? entry->hidden : nullptr, nullptr, time_});
}

void Catalog::drop_database(std::string_view database) { databases_dropped_at_.set(std::string(database), ++time_); }

}  // namespace advisor::catalog
