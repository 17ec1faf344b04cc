#include "catalog/catalog.h"

#include <utility>

#include "source/refusal.h"

namespace advisor::catalog {
namespace {

constexpr std::size_t kMostVersionBytes = std::size_t{150} << 20;

/// Roughly what a version of a table takes beside the one before.
std::size_t added_bytes(const Table& table, const Table* before) {
  constexpr std::size_t kEntryBytes = 100;
  const bool shares_columns = before != nullptr && before->columns.begin() == table.columns.begin();
  std::size_t bytes =
      sizeof(Table) + table.view_text.size() + table.location.size() +
      (sizeof(Column) * (table.partition_keys.size() + (shares_columns ? 0 : table.columns.size()))) +
      ((sizeof(Partition) + (sizeof(std::string) * table.partition_keys.size())) * table.partitions.size()) +
      (kEntryBytes * (table.bucket_columns.size() + table.sort_columns.size() + table.skewed_columns.size()));
  for (const auto* properties : {&table.properties, &table.serde_properties}) {
    for (const auto& [key, value] : *properties) bytes += kEntryBytes + key.size() + value.size();
  }
  return bytes;
}

}  // namespace

Catalog::Catalog(Project project, std::string database, std::string script_path)
    : project_(std::move(project)),
      database_(std::make_shared<const std::string>(std::move(database))),
      script_path_(std::make_shared<const std::string>(std::move(script_path))) {}

void Catalog::use(std::string database) { database_ = std::make_shared<const std::string>(std::move(database)); }

std::string Catalog::qualify(std::string_view database, std::string_view name) const {
  if (database.empty()) database = *database_;
  std::string qualified;
  qualified.reserve(database.size() + 1 + name.size());
  qualified.append(database).append(1, '.').append(name);
  return qualified;
}

std::shared_ptr<const Table> Catalog::find(std::string_view database, std::string_view name) const {
  std::shared_ptr<const Table> table = look_up(database, name);
  if (log_ != nullptr)
    log_->push_back({std::string(database.empty() ? *database_ : database), std::string(name), table});
  return table;
}

std::shared_ptr<const Table> Catalog::find(std::string_view qualified_name) const {
  const std::size_t dot = qualified_name.rfind('.');
  return find(qualified_name.substr(0, dot), qualified_name.substr(dot + 1));
}

std::shared_ptr<const Table> Catalog::find_for_drop(std::string_view database, std::string_view name,
                                                    bool drops_view) const {
  const std::string qualified = qualify(database, name);
  const bool worth_finding = drops_view || project_.ddl() == nullptr || changed_.find(qualified) != nullptr ||
                             project_.complete(qualified, nullptr) || project_.ddl()->may_be_view(qualified);
  return worth_finding ? find(database, name) : nullptr;
}

std::shared_ptr<const Table> Catalog::look_up(std::string_view database, std::string_view name) const {
  const std::string qualified = qualify(database, name);
  const int* dropped_at = databases_dropped_at_.find(database.empty() ? *database_ : database);
  if (const Entry* entry = changed_.find(qualified)) {
    return dropped_at != nullptr && entry->time < *dropped_at ? nullptr : entry->table;
  }
  if (dropped_at != nullptr) return nullptr;
  return project_.find(qualified, *script_path_);
}

bool Catalog::crowded() const { return bytes_ > kMostVersionBytes / 2; }

void Catalog::put(Table table) {
  Entry entry{.time = time_};
  std::string qualified = table.qualified_name();
  const Entry* earlier = changed_.find(qualified);
  if (earlier != nullptr && earlier->table && earlier->time == time_ && *earlier->table == table) return;
  bytes_ += added_bytes(table, earlier != nullptr ? earlier->table.get() : nullptr);
  if (bytes_ > kMostVersionBytes) {
    changed_.set(std::move(qualified), std::move(entry));
    throw source::Refusal("the tables that the script has made and changed exceed the limit of 150 MB");
  }
  if (table.temporary) {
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

void Catalog::add_function(std::string_view name, std::optional<std::size_t> parameters) {
  functions_.set(std::string(unqualified(name)), parameters);
  function_fingerprint_ += static_cast<std::uint32_t>(std::hash<std::string_view>{}(name) + parameters.value_or(0));
}

std::optional<std::size_t> Catalog::macro_parameters(std::string_view name) const {
  const auto* found = functions_.find(name);
  return found != nullptr ? *found : std::nullopt;
}

bool Catalog::declares_function(std::string_view name) const {
  name = unqualified(name);
  return functions_.find(name) != nullptr || project_.declares_function(name);
}

}  // namespace advisor::catalog
