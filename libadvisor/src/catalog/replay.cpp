#include "catalog/replay.h"

#include <algorithm>
#include <limits>
#include <utility>

#include "catalog/alter.h"
#include "catalog/declare.h"
#include "catalog/statistics.h"

namespace advisor::catalog {
namespace {

Statistics sum(const Statistics& a, const Statistics& b) {
  Statistics total;
  for (const auto figure : kFigures) {
    if (!(a.*figure) || !(b.*figure)) continue;
    total.*figure = *(a.*figure) + std::min(*(b.*figure), std::numeric_limits<std::int64_t>::max() - *(a.*figure));
  }
  total.estimated = total.rows || total.total_bytes;
  return total;
}

bool is_measured(const Statistics& size) { return size.rows || size.total_bytes; }

class Replay {
 public:
  Replay(std::string_view text, const Provenance& place, const settings::Settings& settings, Catalog& catalog)
      : text_(text), place_(place), settings_(settings), catalog_(catalog) {}

  std::vector<std::string> take_changed() { return std::move(changed_); }

  void operator()(const syntax::Use& use) { catalog_.use(use.database.text); }

  void operator()(const syntax::CreateTable& create) {
    const auto existing = touch(create.table);
    // What the script itself declares is a better witness than DDL elsewhere, but Hive keeps a table that exists.
    const bool exists = existing && (existing->described_at || declared_here(*existing));
    if (exists && create.if_not_exists && (existing->temporary || !create.temporary)) return;
    Table table = declare(create, catalog_, settings_);
    table.declared_at = place_;
    const bool outside_data = create.external || create.storage.location || !table.storage_handler.empty();
    table.unfilled = create.query || (!outside_data && (!create.if_not_exists || create.temporary));
    if (create.external && !create.query) adopt_files(table);
    catalog_.put(std::move(table));
  }

  void operator()(const syntax::CreateView& create) {
    const auto existing = touch(create.view);
    if (create.if_not_exists && existing && declared_here(*existing)) return;
    Table view = declare(create, text_, catalog_);
    view.declared_at = place_;
    view.unfilled = create.materialized;
    catalog_.put(std::move(view));
  }

  void operator()(const syntax::AlterTable& statement) {
    if (const auto* rename = std::get_if<syntax::alter::Rename>(&statement.action)) {
      return move_table(statement.table, rename->to);
    }
    change(statement.table, [&](Table& table) { alter(statement, table); });
    if (const auto* exchange = std::get_if<syntax::alter::ExchangePartition>(&statement.action)) {
      change(exchange->from, [&](Table& table) { alter(statement, table); });
    }
  }

  void operator()(const syntax::Drop& drop) {
    if (drop.object == syntax::ObjectKind::Database) catalog_.drop_database(drop.name.name);
    if (drop.object >= syntax::ObjectKind::Database) return;
    touch(drop.name);
    catalog_.drop(drop.name.database, drop.name.name);
  }

  void operator()(const syntax::Truncate& truncate) {
    change(truncate.table, [&](Table& table) {
      if (!truncate.columns.empty()) return;
      forget_sizes(truncate.partition, table);
      table.unfilled = truncate.partition.values.empty();
    });
  }

  void operator()(const syntax::Load& load) {
    change(load.table, [&](Table& table) {
      const Write write{.overwrite = load.overwrite, .partition = partition_values(load.partition, table)};
      table = after_write(std::move(table), write);
    });
  }

  void operator()(const syntax::RepairTable& repair) {
    if (!repair.repair) return;
    // A description is taken to be from after an earlier run, which found as much.
    change(repair.table, [&](Table& table) {
      table.unfilled = false;
      if (table.statistics.total_bytes > 0) return;
      table.statistics = {};
      table.partition_count.reset();
      catalog_.project().apply_facts(table);
    });
  }

  void operator()(const syntax::Administration& statement) {
    if (statement.table) change(*statement.table, [](Table& table) { forget_sizes({}, table); });
  }

  template <typename Other>
  void operator()(const Other& /*unused*/) {}

 private:
  std::shared_ptr<const Table> touch(const syntax::TableName& name) {
    changed_.push_back(catalog_.qualify(name.database, name.name));
    return catalog_.find(name.database, name.name);
  }

  template <typename Edit>
  void change(const syntax::TableName& name, const Edit& edit) {
    const auto known = touch(name);
    if (!known) return;
    Table table = *known;
    edit(table);
    catalog_.put(std::move(table));
  }

  bool declared_here(const Table& table) const { return table.declared_at && table.declared_at->path == place_.path; }

  void move_table(const syntax::TableName& from, const syntax::TableName& to) {
    const auto known = touch(from);
    touch(to);
    catalog_.drop(from.database, from.name);
    if (!known) return catalog_.drop(to.database, to.name);
    Table table = *known;
    table.database = to.database.empty() ? catalog_.current_database() : to.database;
    table.name = to.name;
    catalog_.put(std::move(table));
  }

  // Dropping an external table leaves its files, so its description still tells their size.
  void adopt_files(Table& table) const {
    const auto described = catalog_.project().find(table.qualified_name(), place_.path);
    if (!described || !described->described_at || described->kind != TableKind::External) return;
    const std::string_view folder =
        std::string_view(table.location).substr(0, table.location.find_last_not_of('/') + 1);
    if (!described->location.ends_with(folder) && folder.find("${") == std::string_view::npos) return;
    if (!std::ranges::equal(described->partition_keys, table.partition_keys, {}, &Column::name, &Column::name)) return;
    table.statistics = described->statistics;
    table.statistics.accurate = false;
    table.partitions = described->partitions;
    table.partition_count = described->partition_count;
    table.described_at = described->described_at;
  }

  std::string_view text_;
  const Provenance& place_;
  const settings::Settings& settings_;
  Catalog& catalog_;
  std::vector<std::string> changed_;
};

void write_partition(const Write& write, const Statistics& size, Table& table) {
  const bool all_known = table.partition_count == std::ssize(table.partitions);
  const auto known = std::ranges::find(table.partitions, write.partition, &Partition::values);
  if (known != table.partitions.end()) {
    known->statistics = write.overwrite || table.unfilled ? size : sum(known->statistics, size);
  } else {
    table.partitions.push_back({write.partition, write.overwrite || all_known || table.unfilled ? size : Statistics{}});
    if (all_known) ++*table.partition_count;
  }
  if (!all_known) return;
  table.statistics = {.files = 0, .rows = 0, .raw_bytes = 0, .total_bytes = 0};
  for (const Partition& partition : table.partitions) table.statistics = sum(table.statistics, partition.statistics);
}

}  // namespace

std::vector<std::string> replay(const syntax::Statement& statement, std::string_view text, const Provenance& place,
                                const settings::Settings& settings, Catalog& catalog) {
  Replay visitor(text, place, settings, catalog);
  std::visit(visitor, statement.node);
  return visitor.take_changed();
}

Table after_write(Table table, const Write& write) {
  Statistics size = write.size;
  size.estimated = is_measured(size);
  const bool partitioned = !table.partition_keys.empty();
  if (table.unfilled || (write.overwrite && !partitioned)) {
    table.partitions.clear();
    table.partition_count = partitioned && !write.partition.empty() ? std::optional(0) : std::nullopt;
    table.statistics = size;
    for (Column& column : table.columns) column.statistics.reset();
  } else if (!partitioned) {
    table.statistics = sum(table.statistics, size);
  } else if (write.partition.empty()) {
    // Some partitions are new or replaced. The described ones still show what a partition holds, but may not be all.
    if (table.statistics.estimated || !(table.statistics.total_bytes > 0)) {
      table.statistics = sum(table.statistics, size);
    }
    table.statistics.accurate = false;
    if (table.partition_count == std::ssize(table.partitions)) ++*table.partition_count;
  }
  if (partitioned && !write.partition.empty()) write_partition(write, size, table);
  table.unfilled = false;
  return table;
}

}  // namespace advisor::catalog
