#include "logical/bind/tables.h"

#include <algorithm>
#include <utility>

#include "logical/bind/ctes.h"
#include "logical/bind/expressions.h"
#include "logical/bind/from.h"
#include "logical/bind/types.h"
#include "logical/bind/validate/sources.h"
#include "logical/bind/validate/traits.h"
#include "logical/bind/views.h"
#include "syntax/lexer.h"

namespace advisor::logical::binding {
namespace {

Rows under_block(Rows rows, Block block, source::Range range, Builder& builder) {
  rows.relation = builder.add(std::move(block), {rows.relation}, range);
  return rows;
}

}  // namespace

NamedTable find_table(const syntax::TableName& name, const Context& context) {
  const catalog::Catalog& catalog = context.binder->catalog;
  const std::string_view database = name.database.empty() ? context.database : name.database;
  return {catalog.qualify(database, name.name), catalog.find(database, name.name)};
}

Rows scan_table(const NamedTable& table, const std::string& alias, source::Range range, Builder& builder) {
  Rows rows{builder.add(Scan{table.name, alias, table.table}, {}, range)};
  const auto add = [scan = rows.relation, &builder](const std::string& name, const catalog::Type& type) {
    scan->output.push_back(builder.add_column(name, type));
    return scan->output.back();
  };
  const bool declared = table.table && has_declared_types(*table.table);
  const auto add_field = [&](const catalog::Column& column) {
    rows.fields.push_back({column.name, add(column.name, declared ? column.type : guess(column.type))});
    return rows.fields.back().column;
  };
  if (table.table) std::ranges::for_each(table.table->columns, add_field);
  if (!table.table || !table.table->columns_known || table.table->columns.empty() ||
      std::ranges::any_of(rows.fields, syntax::has_placeholder, &Field::name)) {
    add_field({std::string(kRest)});
    rows.dynamic_columns = std::make_shared<DynamicColumns>([add](const std::string& name) { return add(name, {}); });
  }
  if (!table.table) return rows;
  for (const catalog::Column& key : table.table->partition_keys) {
    // Iceberg partitions by columns that are also stored.
    const auto stored = std::ranges::find(rows.fields, key.name, &Field::name);
    std::get<Scan>(rows.relation->node)
        .partition_keys.push_back(stored != rows.fields.end() ? stored->column : add_field(key));
  }
  return rows;
}

Rows bind_table(const syntax::TableRef& table, const Context& context) {
  Builder& builder = context.builder();
  const source::Range range = context.at(table.range);
  const std::string& alias = table.alias.text.empty() ? table.table.name : table.alias.text;
  if (table.table.database.empty() && context.ctes != nullptr &&
      (traits::kCteHidesItsTable.has(context.settings().version()) || !find_table(table.table, context).table)) {
    if (auto rows = context.ctes->expand(table, context)) {
      return under_block(std::move(*rows), {.alias = alias, .cte = table.table.name, .in_view = context.in_view}, range,
                         builder);
    }
  }

  NamedTable named = find_table(table.table, context);
  validate_table(table, named.table.get(), context);
  if (named.table && named.table->kind == catalog::TableKind::View) {
    if (auto rows = expand_view(named, table.table, context)) {
      return under_block(std::move(*rows), {.alias = alias, .view = true, .in_view = context.in_view}, range, builder);
    }
    builder.assume("The query of the view " + named.name + " cannot be read, so it is planned as a table.");
    named.table = nullptr;
  }
  const std::string& suffix = table.table.suffix;
  const bool metadata_table = !suffix.empty() && !suffix.starts_with("branch_") && !suffix.starts_with("tag_");
  if (metadata_table) named.table = nullptr;

  Rows rows = scan_table(named, alias, range, builder);
  auto& scan = std::get<Scan>(rows.relation->node);
  scan.sampled = table.sample.has_value();
  scan.in_view = context.in_view;
  if (table.sample && !rows.dynamic_columns)
    bind_exprs(table.sample->on, context.over(input_of(alias, rows, builder).scope.get()));
  return rows;
}

}  // namespace advisor::logical::binding
