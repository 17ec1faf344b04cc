#include <fmt/format.h>

#include "report/text.h"
#include "source/wording.h"

namespace advisor::report {
namespace {

std::string storage(const TableInfo& table) {
  std::vector<std::string> parts = {table.kind};
  if (!table.format.empty()) parts.push_back(table.format);
  if (table.compression) parts.push_back(*table.compression == "none" ? "uncompressed" : *table.compression);
  if (table.transactional) parts.emplace_back("transactional");
  if (table.buckets > 0) parts.push_back(source::counted(table.buckets, "bucket"));
  return printable(fmt::format("{}", fmt::join(parts, ", ")));
}

std::string size(const TableInfo& table) {
  std::vector<std::string> parts;
  if (table.total_bytes) parts.push_back(source::byte_size(*table.total_bytes) + " on disk");
  if (table.raw_bytes) parts.push_back(source::byte_size(*table.raw_bytes) + " raw");
  if (table.rows) parts.push_back(source::counted(*table.rows, "row"));
  if (table.files) parts.push_back(source::counted(*table.files, "file"));
  if (table.partitions) parts.push_back(source::counted(*table.partitions, "partition"));
  if (parts.empty()) return "unknown";
  return fmt::format("{}{}", fmt::join(parts, ", "), table.estimated ? " (estimated from the script)" : "");
}

std::string column_list(const std::vector<ColumnInfo>& columns) {
  std::vector<std::string> parts;
  for (const ColumnInfo& column : columns) parts.push_back(column.name + " " + column.type);
  return fmt::format("{}", fmt::join(parts, ", "));
}

std::string table_text(const TableInfo& table, Palette paint) {
  std::string out = fmt::format("{} ({})\n", paint(Ink::Bold, printable(table.name)), storage(table));
  const auto row = [&](std::string_view label, const std::string& text) {
    if (!text.empty()) out += hanging(paint(Ink::Dim, fmt::format("  {:<16}", label)), 18, text);
  };
  const auto place = [](const std::optional<Location>& at) {
    return at ? fmt::format("{}:{}", at->path, at->range.start.line) : std::string();
  };
  if (table.kind != "view") row("size", size(table));
  row("columns", column_list(table.columns));
  row("partitioned by", column_list(table.partition_keys));
  row("described in", place(table.described_at));
  row("declared in", place(table.declared_at));
  return out;
}

}  // namespace

std::string tables_text(std::span<const TableInfo> tables, const Run& run) {
  if (tables.empty()) return "No tables are known. Pass saved DESC FORMATTED output to --stats, or DDL to --schema.\n";
  std::string out;
  for (const TableInfo& table : tables) out += table_text(table, Palette{run.color}) + '\n';
  return out + source::counted(std::ssize(tables), "table") + ".\n";
}

}  // namespace advisor::report

std::string advisor::describe(const TableInfo& table) noexcept { return report::table_text(table, {}); }
