#include "logical/bind/validate/writes.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <map>
#include <set>
#include <utility>

#include "logical/bind/tables.h"
#include "logical/bind/validate/definitions.h"
#include "logical/bind/validate/query_block.h"
#include "logical/bind/validate/sources.h"
#include "logical/bind/validate/terms.h"
#include "logical/bind/validate/traits.h"
#include "source/ascii.h"
#include "source/wording.h"
#include "syntax/lexer.h"
#include "syntax/walk.h"

namespace advisor::logical::binding {
namespace {

/// The table that a statement writes, as far as it is known.
class WriteTarget {
 public:
  WriteTarget(const syntax::TableName& name, const Context& context)
      : name_(name), context_(context), table_(find_table(name, context).table) {
    validate_table_name(name, context);
  }

  /// Null if it is unknown, or a view, which is then refused. `verb` is as in "cannot be ...".
  const catalog::Table* table(std::string_view verb, int code) const {
    if (!table_) return nullptr;
    if (table_->kind != catalog::TableKind::View) return table_.get();
    refuse(name_.range, fmt::format("{} is a view, which cannot be {}.", label(table_->name), verb),
           "Name the table behind it.", code);
    return nullptr;
  }

  void refuse(source::Range range, std::string message, std::string help, int code = 0) const {
    context_.refuse(
        {Refusal::Kind::Write, range, std::move(message), std::move(help), code, {}, {}, proves(*table_, context_)});
  }

 private:
  const syntax::TableName& name_;
  const Context& context_;
  std::shared_ptr<const catalog::Table> table_;
};

bool is_dynamic(const syntax::PartitionValue& key) { return !key.value; }

void validate_table_destination(const syntax::Destination& destination, const Context& context) {
  const auto& keys = destination.partition.values;
  validate_partition_values(destination.partition, false, context);
  if (const syntax::Name* name = first_repeat(destination.columns)) {
    context.refuse({Refusal::Kind::Duplicate, name->range, fmt::format("The insert names {} twice.", label(name->text)),
                    "Name it once."});
  }
  const auto dynamic = std::ranges::find_if(keys, is_dynamic);
  if (destination.if_not_exists && dynamic != keys.end() && !syntax::has_placeholder(dynamic->column.text)) {
    context.refuse({Refusal::Kind::Write, dynamic->range, "IF NOT EXISTS stands beside a dynamic partition key.",
                    "Give every key a value, or leave out the rows of existing partitions in the query.", 10127});
  }
  const WriteTarget target(destination.table, context);
  const catalog::Table* table = target.table("inserted into", 10090);
  if (table == nullptr) return;
  validate_transaction_manager(destination.table, *table, context);
  // insert-shape reports keys that do not fit, with the columns.
  const auto is_key = [&](const syntax::PartitionValue& key) {
    return std::ranges::count(table->partition_keys, key.column.text, &catalog::Column::name) != 0;
  };
  if (keys.size() == table->partition_keys.size() && std::ranges::all_of(keys, is_key)) {
    validate_partition(destination.partition, *table, Keys::All, context);
  }
  const settings::Settings& settings = context.settings();
  if (table->kind == catalog::TableKind::MaterializedView) {
    target.refuse(destination.table.range, fmt::format("{} is a materialized view.", label(table->name)),
                  "Write to the tables behind it, and rebuild it.", 10090);
  } else if (destination.overwrite && table->transactional == catalog::Transactional::Full &&
             !traits::kHasSecondAcid.has(settings.version())) {
    target.refuse(destination.range, "A transactional table cannot be overwritten.",
                  "Delete its rows, and use INSERT INTO.", 10295);
  } else if (table->transactional == catalog::Transactional::Full && !table->sort_columns.empty()) {
    target.refuse(destination.table.range, "A transactional table with sorted buckets cannot be written.",
                  "Create it without SORTED BY.", 10298);
  } else if (table->kind == catalog::TableKind::External && settings.exists("hive.insert.into.external.tables") &&
             !settings.flag("hive.insert.into.external.tables")) {
    context.refuse({Refusal::Kind::Write,
                    destination.table.range,
                    fmt::format("{} is external.", label(table->name)),
                    "Write to a managed table.",
                    10071,
                    {},
                    settings::Key("hive.insert.into.external.tables"),
                    proves(*table, context)});
  }
}

/// Hive looks into the files, of which we see only a name.
void validate_loaded_format(const syntax::Load& load, const catalog::Table& table, const Context& context) {
  using enum catalog::Format;
  constexpr settings::FlagKey kCheck = "hive.fileformat.check";
  constexpr auto kText = std::to_array<std::string_view>({".txt", ".csv", ".tsv", ".json", ".log", ".xml"});
  const auto names_text = [&](std::string_view ending) { return load.source.path.ends_with(ending); };
  const bool checked = table.format == Orc || table.format == SequenceFile || table.format == RcFile;
  // With another SerDe, or with partitions to find, the statement becomes an insert.
  const bool moved = load.partition.values.size() == table.partition_keys.size() && table.bucket_columns.empty();
  if (!checked || !moved || !context.settings().flag(kCheck) || std::ranges::none_of(kText, names_text)) return;
  context.refuse({.kind = Refusal::Kind::Write,
                  .range = load.source.range,
                  .message = fmt::format("The file's name says that it is text, and {} does not hold text files.",
                                         label(table.name)),
                  .help = "LOAD converts nothing. Load into a text table, and insert from there.",
                  .setting = kCheck,
                  .certain = false});
}

/// Branches with the same keys share the reducer of the first, which must have no grouping sets.
void validate_shared_grouping(const syntax::Insert& insert, const Context& context) {
  constexpr settings::FlagKey kShare = "hive.multigroupby.singlereducer";
  if (!context.settings().flag(kShare) || !traits::kRefusesSharedGroupingSets.has(context.settings().version())) return;
  if (context.settings().flag("hive.groupby.skewindata")) return;  // Each branch then has jobs of its own.
  std::vector<const syntax::GroupBy*> earlier;
  for (const syntax::InsertBranch& branch : insert.branches) {
    const syntax::Select* select = branch.query.single_select();
    if (select == nullptr || !select->group_by) continue;
    const auto has_distinct = [](const auto& each) { return syntax::contains(each.expr, &syntax::Expr::distinct); };
    if (std::ranges::any_of(select->items, has_distinct) || (select->having && has_distinct(*select->having))) continue;
    const syntax::GroupBy& own = *earlier.emplace_back(&*select->group_by);
    const syntax::GroupBy* first = *std::ranges::find_if(earlier, [&](const syntax::GroupBy* each) {
      return each == &own || std::ranges::equal(each->keys, own.keys, syntax::same_expression);
    });
    if (first == &own || first->kind == syntax::GroupBy::Kind::Plain || own.keys.empty()) continue;
    context.refuse({.kind = Refusal::Kind::Grouping,
                    .range = own.range,
                    .message = "An earlier branch has grouping sets over the same keys.",
                    .help = "Set hive.multigroupby.singlereducer=false.",
                    .code = 10315,
                    .setting = kShare});
  }
}

/// What tells the place that a branch writes from others; empty if only the rows tell.
std::string place_of(const syntax::Destination& destination, const Context& context) {
  if (destination.kind == syntax::Destination::Kind::Directory) {
    return (destination.local ? "the local directory " : "the directory ") + label(destination.directory);
  }
  if (destination.kind != syntax::Destination::Kind::Table ||
      std::ranges::any_of(destination.partition.values, is_dynamic))
    return {};
  const NamedTable target = find_table(destination.table, context);
  if (target.table && !target.table->storage_handler.empty()) return {};
  // Without a PARTITION clause, an unknown table may have dynamic keys.
  const bool whole = target.table && target.table->columns_known && target.table->partition_keys.empty();
  if (destination.partition.values.empty() && !whole && traits::kImpliesPartitions.has(context.settings().version()))
    return {};
  std::map<std::string, std::string> values;
  for (const syntax::PartitionValue& key : destination.partition.values) {
    if (!key.value->children.empty()) return {};
    values[key.column.text] = key.value->text;
  }
  std::string place = target.name;
  for (const auto& [key, value] : values) place += fmt::format("/{}={}", key, value);
  return label(place);
}

}  // namespace

bool is_created_here(const catalog::Table& table, const Context& context) {
  return table.declared_at && !table.described_at && table.declared_at->path == context.binder->catalog.script_path();
}

bool proves(const catalog::Table& table, const Context& context) {
  return table.described_at || is_created_here(table, context);
}

void validate_transaction_manager(const syntax::TableName& name, const catalog::Table& table, const Context& context) {
  // Whoever has a transactional table has the manager too, unless a script takes it away.
  const settings::Settings& settings = context.settings();
  if (table.transactional == catalog::Transactional::No || !traits::kReadsNeedTransactions.has(settings.version()))
    return;
  const settings::Value manager = settings.value("hive.txn.manager");
  if (manager.origin == Origin::Default || !manager.text.value_or("").ends_with("DummyTxnManager")) return;
  context.refuse(
      {Refusal::Kind::Unsupported,
       name.range,
       fmt::format("{} is transactional.", label(table.name)),
       "Set hive.txn.manager=org.apache.hadoop.hive.ql.lockmgr.DbTxnManager and hive.support.concurrency=true.",
       10265,
       {},
       settings::Key("hive.txn.manager"),
       proves(table, context)});
}

void validate_insert(const syntax::Insert& insert, const Context& context) {
  validate_shared_grouping(insert, context);
  std::set<std::string> places;
  for (const syntax::InsertBranch& branch : insert.branches) {
    const syntax::Destination& destination = branch.destination;
    if (destination.row_format) validate_row_format(*destination.row_format, context);
    if (destination.file_format) validate_file_format(*destination.file_format, context);
    if (destination.kind == syntax::Destination::Kind::Table) validate_table_destination(destination, context);
    validate_column_list(branch, context);
    const std::string place = insert.branches.size() > 1 ? place_of(destination, context) : "";
    if (place.empty() || places.insert(place).second) continue;
    context.refuse({Refusal::Kind::Write, destination.range, fmt::format("An earlier branch writes {} too.", place),
                    "Combine the two with UNION ALL.", 10087});
  }
}

void validate_load(const syntax::Load& load, const Context& context) {
  const Release version = context.settings().version();
  validate_partition_values(load.partition, !traits::kImpliesPartitions.has(version), context);
  const WriteTarget target(load.table, context);
  const catalog::Table* table = target.table("loaded", 10090);
  if (table == nullptr) return;
  validate_partition(load.partition, *table, Keys::All, context);
  const std::string insert = "Load into a plain table, and insert from there.";
  validate_loaded_format(load, *table, context);
  if (!table->storage_handler.empty() && table->format != catalog::Format::Iceberg) {
    target.refuse(load.table.range, fmt::format("A storage handler keeps {}.", label(table->name)), insert, 10101);
  } else if (table->list_bucketed) {
    target.refuse(load.table.range, fmt::format("{} is stored as directories.", label(table->name)), insert, 10195);
  } else if (load.partition.values.empty() && !table->partition_keys.empty() &&
             !traits::kImpliesPartitions.has(version)) {
    target.refuse(load.table.range, fmt::format("{} is partitioned.", label(table->name)), "Add a PARTITION clause.",
                  10062);
  }
}

void validate_truncate(const syntax::Truncate& truncate, const Context& context) {
  const WriteTarget target(truncate.table, context);
  const catalog::Table* table = target.table("truncated", 10146);
  if (table == nullptr) return;
  if (!table->storage_handler.empty() && table->format != catalog::Format::Iceberg) {
    return target.refuse(truncate.table.range, fmt::format("A storage handler keeps {}.", label(table->name)),
                         "Delete the rows where they are kept.", 10147);
  }
  validate_partition(truncate.partition, *table, Keys::Selecting, context);
  for (const syntax::Name& column : truncate.columns) {
    const auto is_among = [&](const std::vector<std::string>& names) {
      return std::ranges::count(names, column.text) != 0;
    };
    require_column(column, "The truncated column", *table, proves(*table, context), context);
    if (table->format != catalog::Format::RcFile && table->format != catalog::Format::Unknown &&
        table->partition_keys.empty()) {
      return target.refuse(column.range, "Only an RCFile's columns can be truncated.",
                           "Overwrite the table, with NULL for the column.", 10237);
    }
    if (is_among(table->bucket_columns) || (table->list_bucketed && is_among(table->skewed_columns))) {
      target.refuse(column.range, fmt::format("{} decides which file a row is in.", label(column.text)),
                    "Overwrite the table instead.", 10239);
    }
  }
}

void validate_analyze(const syntax::Analyze& analyze, const Context& context) {
  const WriteTarget target(analyze.table, context);
  const catalog::Table* table = target.table("analyzed", 10091);
  if (table == nullptr) return;
  validate_partition(analyze.partition, *table, Keys::Selecting, context);
  if (analyze.caches_metadata) return;
  if (analyze.noscan && !table->storage_handler.empty() && table->format != catalog::Format::Iceberg) {
    target.refuse(analyze.table.range,
                  fmt::format("A storage handler keeps {}, so it has no files to count.", label(table->name)),
                  "Leave out NOSCAN.", 10228);
  }
  if (analyze.partition.values.empty() && !table->partition_keys.empty() && table->storage_handler.empty() &&
      !analyze.for_columns && !traits::kImpliesPartitions.has(context.settings().version())) {
    std::string keys;
    for (const catalog::Column& key : table->partition_keys) {
      keys += (keys.empty() ? "" : ", ") + syntax::quote_name(key.name, context.settings().language());
    }
    context.refuse(
        {.kind = Refusal::Kind::Unsupported,
         .range = analyze.table.range,
         .message = fmt::format("{} is partitioned, and ANALYZE has no PARTITION clause.", label(table->name)),
         .help = "Name the keys, without values for all partitions.",
         .code = 10115,
         .cures = {{"Analyze all partitions",
                    {after(analyze.table.range, {Cure::Keywords{" PARTITION ("}, keys + ")"})}}},
         .certain = proves(*table, context)});
  }
  for (const syntax::Name& name : analyze.columns) {
    const auto column = std::ranges::find(table->columns, name.text, &catalog::Column::name);
    const bool key = column == table->columns.end() &&
                     std::ranges::count(table->partition_keys, name.text, &catalog::Column::name) != 0;
    if (!key && (column == table->columns.end() || !column->type.is_complex())) continue;
    target.refuse(name.range,
                  fmt::format("{} {}, so it has no statistics.", label(name.text),
                              key ? "is a partition key" : "has a complex type"),
                  "Leave it out.", key ? 30012 : 0);
  }
}

void validate_assignments(const syntax::TableName& name, std::span<const syntax::Assignment> assignments,
                          const Context& context) {
  const WriteTarget target(name, context);
  const auto table = find_table(name, context).table;
  for (const syntax::Assignment& assignment : assignments) {
    validate_clause(assignment.value, Clause::Set, context);
    if (!table || !table->storage_handler.empty()) continue;
    const std::string& column = assignment.column.text;
    const bool partitions = std::ranges::count(table->partition_keys, column, &catalog::Column::name) != 0;
    if (!partitions && std::ranges::count(table->bucket_columns, column) == 0) continue;
    target.refuse(
        assignment.column.range,
        fmt::format("{} is a {} key, which cannot be updated.", label(column), partitions ? "partition" : "bucketing"),
        "Delete the rows, and insert them with the new value.", partitions ? 10292 : 10302);
  }
}

void validate_merge(const syntax::Merge& merge, const Context& context) {
  using Kind = syntax::MergeClause::Kind;
  const auto alias_of = [](const syntax::TableRef& table) {
    return table.alias.text.empty() ? table.table.name : table.alias.text;
  };
  if (alias_of(merge.target) == alias_of(merge.source)) {
    context.refuse({Refusal::Kind::Duplicate, merge.source.range, "The source has the name of the target.",
                    "Give each an alias of its own.", 10008});
  }
  const auto table = find_table(merge.target.table, context).table;
  const syntax::MergeClause* matched = nullptr;
  for (const syntax::MergeClause& clause : merge.clauses) {
    validate_assignments(merge.target.table, clause.assignments, context);
    if (clause.kind != Kind::Insert) {
      const syntax::MergeClause* earlier = std::exchange(matched, &clause);
      if (earlier != nullptr && earlier->kind == clause.kind) {
        context.refuse({Refusal::Kind::Write, clause.range,
                        "MERGE takes one WHEN MATCHED that updates, and one that deletes.",
                        "Combine the two, with CASE or OR.", clause.kind == Kind::Update ? 10406 : 10405});
      } else if (earlier != nullptr && !earlier->condition) {
        context.refuse({Refusal::Kind::Write, earlier->range, "The first of two WHEN MATCHED has no condition.",
                        "Add `AND` and a condition to it.", 10404});
      }
      continue;
    }
    const bool known = table && table->columns_known && table->storage_handler.empty();
    const std::size_t width = !clause.columns.empty() ? clause.columns.size()
                              : known                 ? table->columns.size() + table->partition_keys.size()
                                                      : 0;
    if (width == 0 || width == clause.values.size() || std::ranges::any_of(clause.values, has_variable) ||
        std::ranges::any_of(clause.columns, syntax::has_placeholder, &syntax::Name::text)) {
      continue;
    }
    context.refuse(
        {.kind = Refusal::Kind::Write,
         .range = clause.range,
         .message = fmt::format("The insert gives {} for {}.", source::counted(std::ssize(clause.values), "value"),
                                source::counted(static_cast<std::int64_t>(width), "column")),
         .help = "Give one value for each column, the partition keys last.",
         .code = 10044,
         .certain = !clause.columns.empty() || proves(*table, context)});
  }
}

}  // namespace advisor::logical::binding
