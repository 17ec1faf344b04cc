#include "analysis/alter.h"

#include <algorithm>
#include <string>
#include <utility>
#include <variant>

#include "catalog/declare.h"
#include "source/ascii.h"

namespace advisor::analysis {
namespace {

namespace alter = syntax::alter;
using catalog::Column;
using catalog::Table;

Column column_of(const syntax::ColumnDefinition& definition) {
  return {definition.name.text, catalog::to_type(definition.type)};
}

void apply(Table& table, const alter::AddColumns& action) {
  if (action.replace) {
    table.columns.clear();
    table.columns_known = true;
  }
  for (const syntax::ColumnDefinition& definition : action.columns) {
    // A saved description may be from after the script has run.
    std::erase_if(table.columns, [&](const Column& column) { return column.name == definition.name.text; });
    table.columns.push_back(column_of(definition));
    if (definition.name.text.find("${") != std::string::npos) table.columns_known = false;
  }
}

void apply(Table& table, const alter::ChangeColumn& action) {
  const auto find = [&](const std::string& name) { return std::ranges::find(table.columns, name, &Column::name); };
  auto place = find(action.old_name.text);
  if (place == table.columns.end()) return;
  place = table.columns.erase(place);
  if (action.first) place = table.columns.begin();
  if (action.after && find(action.after->text) != table.columns.end()) place = find(action.after->text) + 1;
  table.columns.insert(place, column_of(action.column));
  std::ranges::replace(table.bucket_columns, action.old_name.text, action.column.name.text);
}

void apply(Table& table, const alter::SetProperties& action) {
  for (const syntax::Property& property : action.properties) {
    if (action.unset) {
      table.properties.erase(property.key);
      continue;
    }
    table.properties[property.key] = property.value;
    const bool on = source::iequals(property.value, "true");
    if (property.key == "EXTERNAL" && table.kind <= catalog::TableKind::External) {
      table.kind = on ? catalog::TableKind::External : catalog::TableKind::Managed;
    }
    if (source::iequals(property.key, "transactional") && on && table.transactional == catalog::Transactional::No) {
      table.transactional = catalog::Transactional::Full;
    }
  }
  const auto kind = table.properties.find("transactional_properties");
  if (table.transactional != catalog::Transactional::No && kind != table.properties.end()) {
    const bool insert_only = source::iequals(kind->second, "insert_only");
    table.transactional = insert_only ? catalog::Transactional::InsertOnly : catalog::Transactional::Full;
  }
}

void apply(Table& table, const alter::UpdateStatistics& action) {
  if (action.column) return;
  for (const syntax::Property& property : action.properties) {
    if (property.key == "numRows") table.statistics.rows = source::parse_integer(property.value);
    if (property.key == "rawDataSize") table.statistics.raw_bytes = source::parse_integer(property.value);
  }
  if (table.statistics.rows < 0) table.statistics.rows.reset();
  if (table.statistics.raw_bytes < 0) table.statistics.raw_bytes.reset();
}

void apply(Table& table, const alter::SetSerde& action) {
  if (!action.format.serde.empty()) table.serde = action.format.serde;
  for (const syntax::Property& property : action.format.serde_properties) {
    table.serde_properties[property.key] = property.value;
  }
}

void apply(Table& table, const alter::SetFileFormat& action) {
  table.format = catalog::to_format(action.format);
  table.serde = action.format.serde;
}

void apply(Table& table, const alter::SetLocation& action) { table.location = action.location.path; }

void apply(Table& table, const alter::SetBucketing& action) {
  const syntax::Bucketing& bucketing = action.bucketing;
  table.buckets = static_cast<int>(bucketing.buckets.value_or(0));
  if (bucketing.columns.empty() && table.buckets > 0) return;
  table.bucket_columns.clear();
  table.sort_columns.clear();
  for (const syntax::Name& column : bucketing.columns) table.bucket_columns.push_back(column.text);
  for (const syntax::SortColumn& key : bucketing.sorted_by)
    table.sort_columns.push_back({key.column.text, key.descending});
}

void apply(Table& table, const alter::SetSkew& action) {
  table.skewed_columns.clear();
  for (const syntax::Name& column : action.skew.columns) table.skewed_columns.push_back(column.text);
  table.list_bucketed = action.skew.stored_as_directories;
}

}  // namespace

bool alter_definition(Table& table, const alter::Action& action) {
  return std::visit(
      [&](const auto& chosen) {
        constexpr bool kKnown = requires { analysis::apply(table, chosen); };
        if constexpr (kKnown) analysis::apply(table, chosen);
        return kKnown;
      },
      action);
}

}  // namespace advisor::analysis
