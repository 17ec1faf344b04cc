#include "catalog/alter.h"

#include <algorithm>
#include <set>
#include <utility>

#include "catalog/clauses.h"
#include "catalog/declare.h"
#include "catalog/statistics.h"
#include "catalog/storage.h"
#include "source/ascii.h"
#include "syntax/lexer.h"

namespace advisor::catalog {
namespace {

namespace action = syntax::alter;

const std::string* constant_of(const syntax::PartitionValue& value) {
  using enum syntax::ExprKind;
  if (!value.value || value.op != syntax::Operator::Equal) return nullptr;
  const syntax::Expr& expr = *value.value;
  const bool literal = expr.kind == String || expr.kind == Number || expr.kind == TypedString || expr.kind == Boolean;
  return literal && !syntax::has_placeholder(expr.text) ? &expr.text : nullptr;
}

bool may_select(const syntax::PartitionSpec& spec, const Table& table, const Partition& partition) {
  return std::ranges::all_of(spec.values, [&](const syntax::PartitionValue& value) {
    const auto key = static_cast<std::size_t>(
        std::ranges::find(table.partition_keys, value.column.text, &Column::name) - table.partition_keys.begin());
    const std::string* constant = constant_of(value);
    return constant == nullptr || key >= partition.values.size() || partition.values[key] == *constant;
  });
}

class Alteration {
 public:
  Alteration(Table& table, const syntax::PartitionSpec& partition) : table_(table), partition_(partition) {}

  void operator()(const action::AddColumns& add) {
    if (add.replace) {
      table_.columns.clear();
      table_.columns_known = true;
    }
    std::set<std::string> names;
    for (const Column& column : table_.columns) names.insert(column.name);
    for (const syntax::ColumnDefinition& column : add.columns) {
      if (names.insert(column.name.text).second) table_.columns.push_back(to_column(column));
      if (syntax::has_placeholder(column.name.text)) table_.columns_known = false;
    }
  }

  void operator()(const action::ChangeColumn& change) {
    auto& columns = table_.columns;
    Column changed = to_column(change.column);
    if (syntax::has_placeholder(changed.name)) table_.columns_known = false;
    auto place = std::ranges::find(columns, change.old_name.text, &Column::name);
    if (place == columns.end()) place = std::ranges::find(columns, changed.name, &Column::name);
    if (place == columns.end()) {
      table_.columns_known = false;
      return;
    }
    if (place->name == changed.name && place->type == changed.type) changed.statistics = place->statistics;
    std::ranges::replace(table_.bucket_columns, place->name, changed.name);
    for (SortKey& key : table_.sort_columns) {
      if (key.column == place->name) key.column = changed.name;
    }
    place = columns.erase(place);
    if (change.first) place = columns.begin();
    if (change.after) {
      const auto after = std::ranges::find(columns, change.after->text, &Column::name);
      if (after != columns.end()) place = after + 1;
    }
    columns.insert(place, std::move(changed));
  }

  void operator()(const action::AddPartitions& add) {
    std::set<std::vector<std::string>> known;
    const bool all_known = table_.partition_count == std::ssize(table_.partitions);
    for (const Partition& partition : table_.partitions) known.insert(partition.values);
    for (const action::NewPartition& added : add.partitions) {
      auto values = partition_values(added.spec, table_);
      if (!values.empty() && !known.insert(values).second) continue;
      if (table_.partition_count && (all_known || !add.if_not_exists)) ++*table_.partition_count;
      if (!values.empty()) table_.partitions.push_back({std::move(values)});
      table_.statistics.accurate = false;
      // Its folder may hold data already.
      if (!(table_.statistics.total_bytes > 0)) table_.statistics = {};
      if (added.location) table_.unfilled = false;
    }
  }

  void operator()(const action::DropPartitions& drop) {
    for (const syntax::PartitionSpec& spec : drop.partitions) {
      // Which partitions a variable or a range removes is not known, so they all stay.
      if (!std::ranges::all_of(spec.values, constant_of)) continue;
      const auto dropped = static_cast<std::int64_t>(std::erase_if(table_.partitions, [&](const Partition& partition) {
        if (!may_select(spec, table_, partition)) return false;
        subtract(partition.statistics);
        return true;
      }));
      if (table_.partition_count) table_.partition_count = std::max<std::int64_t>(*table_.partition_count - dropped, 0);
    }
  }

  void operator()(const action::RenamePartition& rename) {
    const auto from = partition_values(partition_, table_);
    const auto partition = std::ranges::find(table_.partitions, from, &Partition::values);
    if (partition == table_.partitions.end()) return;
    partition->values = partition_values(rename.to, table_);
    if (partition->values.empty()) table_.partitions.erase(partition);
  }

  void operator()(const action::ExchangePartition& exchange) {
    forget_sizes(exchange.partition, table_);
    table_.partition_count.reset();
  }

  void operator()(const action::SetProperties& set) {
    for (const syntax::Property& property : set.properties) {
      if (set.unset) {
        table_.properties.erase(property.key);
      } else {
        table_.properties[property.key] = property.value;
      }
      if (property.key == "EXTERNAL" && table_.kind <= TableKind::External) {
        table_.kind = source::iequals(property.value, "true") ? TableKind::External : TableKind::Managed;
      }
    }
    if (!set.unset) state_sizes(set.properties, table_.statistics);
    interpret_properties(table_);
  }

  void operator()(const action::UpdateStatistics& update) {
    if (update.column) return state_column(update);
    if (partition_.values.empty()) return state_sizes(update.properties, table_.statistics);
    const auto partition =
        std::ranges::find(table_.partitions, partition_values(partition_, table_), &Partition::values);
    if (partition != table_.partitions.end()) state_sizes(update.properties, partition->statistics);
  }

  void operator()(const action::SetLocation& set) {
    if (partition_.values.empty()) table_.location = set.location.path;
    // Partitions stay where they are when their table moves.
    if (!partition_.values.empty() || table_.partition_keys.empty()) forget_sizes(partition_, table_);
  }

  void operator()(const action::SetSerde& set) { apply_clause(set.format, table_); }
  void operator()(const action::SetFileFormat& set) { table_.format = to_format(set.format); }
  void operator()(const action::SetBucketing& set) { apply_clause(set.bucketing, table_); }
  void operator()(const action::SetSkew& set) { apply_clause(set.skew, table_); }
  void operator()(const action::AddConstraint& add) { apply_clause(add.constraint, table_); }

  void operator()(const action::Other& other) {
    if (other.action != "concatenate" && other.action != "compact") return;
    table_.statistics.files.reset();
    for (Partition& partition : table_.partitions) {
      if (may_select(partition_, table_, partition)) partition.statistics.files.reset();
    }
  }

  void operator()(const action::Rename& /*unused*/) {}
  void operator()(const action::SetPartitionTransforms& /*unused*/) {}

 private:
  void subtract(const Statistics& part) {
    for (const auto figure : kFigures) {
      auto& total = table_.statistics.*figure;
      if (total && part.*figure)
        total = *total >= *(part.*figure) ? std::optional(*total - *(part.*figure)) : std::nullopt;
    }
  }

  void state_sizes(const std::vector<syntax::Property>& properties, Statistics& size) {
    Properties stated;
    for (const syntax::Property& property : properties) stated[property.key] = property.value;
    const Statistics given = statistics_of(stated, true);
    for (const auto figure : kFigures) {
      if (!(given.*figure)) continue;
      size.*figure = given.*figure;
      size.accurate = size.estimated = table_.unfilled = false;
    }
    if (given.rows) size.rows_stored_as_zero = false;
  }

  void state_column(const action::UpdateStatistics& update) {
    const auto column = std::ranges::find(table_.columns, update.column->text, &Column::name);
    if (column == table_.columns.end()) return;
    ColumnStatistics stated = column->statistics.value_or(ColumnStatistics{});
    for (const syntax::Property& property : update.properties) {
      set_column_figure(property.key, property.value, column->type, stated);
    }
    column->statistics = stated;
  }

  Table& table_;
  const syntax::PartitionSpec& partition_;
};

template <typename T, typename... Others>
constexpr bool kIsOneOf = (std::is_same_v<T, Others> || ...);

}  // namespace

std::vector<std::string> partition_values(const syntax::PartitionSpec& spec, const Table& table) {
  std::vector<std::string> values;
  for (const Column& key : table.partition_keys) {
    const auto value = std::ranges::find(spec.values, key.name, [](const auto& each) { return each.column.text; });
    const std::string* constant = value == spec.values.end() ? nullptr : constant_of(*value);
    if (constant == nullptr) return {};
    values.push_back(*constant);
  }
  return values;
}

void forget_sizes(const syntax::PartitionSpec& spec, Table& table) {
  for (Partition& partition : table.partitions) {
    if (may_select(spec, table, partition)) partition.statistics = {};
  }
  table.statistics = {};
  table.unfilled = false;
}

void alter(const syntax::AlterTable& statement, Table& table) {
  std::visit(
      [&]<typename Action>(const Action& change) {
        // The layout of a single partition is not modelled.
        constexpr bool kLayout = kIsOneOf<Action, action::AddColumns, action::ChangeColumn, action::SetSerde,
                                          action::SetFileFormat, action::SetBucketing>;
        if (!kLayout || statement.partition.values.empty()) Alteration(table, statement.partition)(change);
      },
      statement.action);
}

}  // namespace advisor::catalog
