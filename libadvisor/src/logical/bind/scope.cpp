#include "logical/bind/scope.h"

#include <algorithm>
#include <array>
#include <utility>

#include "logical/bind/validate/traits.h"

namespace advisor::logical::binding {
namespace {

using catalog::TypeKind;

struct VirtualColumn {
  std::string_view name;
  TypeKind type;
};

constexpr auto kVirtualColumns = std::to_array<VirtualColumn>({
    {"input__file__name", TypeKind::String},
    {"block__offset__inside__file", TypeKind::BigInt},
    {"row__offset__inside__block", TypeKind::BigInt},
    {"raw__data__size", TypeKind::BigInt},
    {"row__id", TypeKind::Struct},
    {"row__is__deleted", TypeKind::Boolean},
    {"partition__spec__id", TypeKind::Int},
    {"partition__hash", TypeKind::BigInt},
    {"partition__projection", TypeKind::String},
    {"file__path", TypeKind::String},
    {"row__position", TypeKind::BigInt},
    {"snapshot__id", TypeKind::BigInt},
});

catalog::Type type_of(const VirtualColumn& column, Release version) {
  if (column.type != TypeKind::Struct) return {column.type};
  const std::vector<catalog::Field> fields{
      {traits::kHasSecondAcid.has(version) ? "writeid" : "transactionid", {TypeKind::BigInt}},
      {"bucketid", {TypeKind::Int}},
      {"rowid", {TypeKind::BigInt}}};
  return {.kind = TypeKind::Struct, .fields = std::make_shared<const std::vector<catalog::Field>>(fields)};
}

/// Empty unless the name starts with a short prefix, of the kind that schemas give to all columns of one table.
std::string prefix_of(const std::string& name) {
  constexpr std::size_t kLongest = 3;
  const std::size_t end = name.find('_');
  return end <= kLongest ? name.substr(0, end) : std::string();
}

}  // namespace

void Scope::add(std::string alias, Rows rows) {
  const std::size_t index = tables_.size();
  builder_->charge(rows.fields.size());
  for (const Field& field : rows.fields) {
    if (!field.renamed) by_name_[field.name].push_back({index, field.column});
    if (field.repeated) repeated_.push_back(field.name);
  }
  if (rows.dynamic_columns) open_.push_back(index);
  if (!alias.empty()) by_alias_.emplace(alias, index);
  tables_.push_back({std::move(alias), std::move(rows)});
}

void Scope::append(Scope other) {
  for (Table& table : other.tables_) add(std::move(table.alias), std::move(table.rows));
  for (const Field& field : other.merged_) merge(field.name, field.column);
}

void Scope::truncate(std::size_t tables) {
  const auto is_gone = [&](const auto& entry) { return entry.second >= tables; };
  for (; tables_.size() > tables; tables_.pop_back()) {
    for (const Field& field : tables_.back().rows.fields) {
      if (!field.renamed) by_name_[field.name].pop_back();
    }
  }
  std::erase_if(open_, [&](std::size_t table) { return table >= tables; });
  std::erase_if(by_alias_, is_gone);
  std::erase_if(by_prefix_, is_gone);
}

void Scope::merge(const std::string& name, ColumnId column) {
  if (std::ranges::find(merged_, name, &Field::name) == merged_.end()) merged_.push_back({name, column});
}

std::vector<std::string> Scope::aliases() const {
  std::vector<std::string> names;
  for (const Table& table : tables_) {
    if (!table.alias.empty()) names.push_back(table.alias);
  }
  return names;
}

bool Scope::is_open(const std::string& alias) const {
  if (alias.empty()) return !open_.empty();
  const auto found = by_alias_.find(alias);
  return found != by_alias_.end() && tables_[found->second].rows.dynamic_columns;
}

bool Scope::has_column(const Reference& reference) const {
  if (std::ranges::count(kVirtualColumns, reference.name, &VirtualColumn::name) != 0) return true;
  const auto found = by_name_.find(reference.name);
  return found != by_name_.end() && std::ranges::any_of(found->second, [&](const Place& place) {
           return reference.qualifier.empty() || tables_[place.table].alias == reference.qualifier;
         });
}

std::string Scope::table_of(const Reference& reference) const {
  if (!reference.qualifier.empty()) return reference.qualifier;
  const auto found = by_name_.find(reference.name);
  return found != by_name_.end() && found->second.size() == 1 ? tables_[found->second.front().table].alias : "";
}

std::vector<Field> Scope::known_fields(const std::string& alias) const {
  std::vector<Field> fields;
  for (const Table& table : tables_) {
    if (!alias.empty() && table.alias != alias) continue;
    std::ranges::copy_if(table.rows.fields, std::back_inserter(fields),
                         [](const Field& field) { return field.name != kRest; });
  }
  return fields;
}

ColumnId Scope::give(ColumnId column) {
  given_.insert(column);
  return column;
}

std::optional<Scope::Match> Scope::find(const Reference& reference) {
  const auto& [qualifier, name] = reference;
  if (qualifier.empty()) {
    const auto merged = std::ranges::find(merged_, name, &Field::name);
    if (merged != merged_.end()) {
      Match match{give(merged->column)};
      for (const Place& place : by_name_[name]) match.merged.push_back(tables_[place.table].alias + "." + name);
      return match;
    }
  }
  std::vector<Place> places;
  if (const auto found = by_name_.find(name); found != by_name_.end()) {
    for (const Place& place : found->second) {
      if (qualifier.empty() || tables_[place.table].alias == qualifier) places.push_back(place);
    }
  }
  if (!places.empty()) {
    Match match{give(places.front().column)};
    if (qualifier.empty() && tables_[places.front().table].alias != tables_[places.back().table].alias) {
      for (const Place& place : places) match.rivals.push_back(tables_[place.table].alias + "." + name);
    }
    return match;
  }
  if (const auto column = find_virtual(reference)) {
    Match match{give(*column)};
    for (const Table& table : tables_) {
      if (qualifier.empty() && table.rows.relation->is<Scan>()) match.rivals.push_back(table.alias + "." + name);
    }
    if (match.rivals.size() == 1) match.rivals.clear();
    return match;
  }
  const auto table = owner(reference);
  if (!table || !tables_[*table].rows.dynamic_columns || !tables_[*table].rows.dynamic_columns->has(name))
    return std::nullopt;
  return Match{discover_in(*table, name)};
}

std::optional<ColumnId> Scope::find_virtual(const Reference& reference) {
  const auto* const known = std::ranges::find(kVirtualColumns, reference.name, &VirtualColumn::name);
  if (known == kVirtualColumns.end()) return std::nullopt;
  for (const Table& table : tables_) {
    auto* scan = std::get_if<Scan>(&table.rows.relation->node);
    if (scan == nullptr || (!reference.qualifier.empty() && reference.qualifier != table.alias)) continue;
    for (const ColumnId column : scan->virtual_columns) {
      if (builder_->column(column).name == reference.name) return column;
    }
    scan->virtual_columns.push_back(builder_->add_column(reference.name, type_of(*known, builder_->version())));
    table.rows.relation->output.push_back(scan->virtual_columns.back());
    return scan->virtual_columns.back();
  }
  return std::nullopt;
}

std::optional<std::size_t> Scope::owner(const Reference& reference) const {
  if (!reference.qualifier.empty()) {
    const auto found = by_alias_.find(reference.qualifier);
    return found == by_alias_.end() ? std::nullopt : std::optional(found->second);
  }
  const auto found = by_name_.find(reference.name);
  if (found != by_name_.end() && !found->second.empty()) return found->second.front().table;
  for (const std::size_t table : open_) {
    if (tables_[table].rows.dynamic_columns->has(reference.name)) return table;
  }
  return std::nullopt;
}

ColumnId Scope::discover_in(std::size_t table, const std::string& name) {
  if (std::string prefix = prefix_of(name); !prefix.empty()) by_prefix_.emplace(std::move(prefix), table);
  return give(tables_[table].rows.dynamic_columns->column(name));
}

std::size_t Scope::likely_table(const std::string& name, std::optional<std::size_t> other_side) const {
  const auto alike = by_prefix_.find(prefix_of(name));
  if (alike != by_prefix_.end() && alike->second != other_side) return alike->second;
  for (const std::size_t table : open_) {
    if (table != other_side && tables_[table].rows.dynamic_columns->unused()) return table;
  }
  return open_.front() != other_side ? open_.front() : open_.back();
}

ColumnId Scope::guess(const std::string& name, std::optional<std::size_t> other_side) {
  const ColumnId column = discover_in(likely_table(name, other_side), name);
  if (open_.size() > 1) {
    builder_->query().guessed.push_back(column);
    builder_->assume("Several tables are unknown, so the table of each column without an alias is guessed.");
  }
  return column;
}

std::optional<ColumnId> Scope::discover(const Reference& reference) {
  if (!is_open(reference.qualifier)) return std::nullopt;
  const auto table = owner(reference);
  const bool placed = table && tables_[*table].rows.dynamic_columns;
  return placed ? discover_in(*table, reference.name) : guess(reference.name, std::nullopt);
}

void Scope::expect_join(const Reference& left, const Reference& right) {
  if (open_.size() < 2) return;
  const auto place = [&](const Reference& side, const Reference& other) {
    if (side.qualifier.empty() && !owner(side)) guess(side.name, owner(other));
  };
  place(left, right);
  place(right, left);
}

std::vector<Field> Scope::expand(const std::string& alias) {
  std::vector<Field> fields = alias.empty() ? merged_ : std::vector<Field>();
  for (const Table& table : tables_) {
    if (!alias.empty() && table.alias != alias) continue;
    for (const Field& field : table.rows.fields) {
      if (!alias.empty() || std::ranges::find(merged_, field.name, &Field::name) == merged_.end()) {
        fields.push_back(field);
      }
    }
  }
  builder_->charge(fields.size());
  for (const Field& field : fields) give(field.column);
  return fields;
}

std::vector<std::string> Scope::candidates(const std::string& alias) const {
  constexpr std::size_t kMost = 2'000;
  std::vector<std::string> names;
  for (const Table& table : tables_) {
    if (!alias.empty() && table.alias != alias) continue;
    for (const Field& field : table.rows.fields) {
      if (names.size() == kMost) return names;
      if (!field.renamed) names.push_back(field.name);
    }
  }
  return names;
}

}  // namespace advisor::logical::binding
