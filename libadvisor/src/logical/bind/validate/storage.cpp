#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "logical/bind/validate/definitions.h"
#include "logical/bind/validate/terms.h"
#include "logical/bind/validate/traits.h"
#include "source/ascii.h"
#include "syntax/lexer.h"

namespace advisor::logical::binding {

void validate_row_format(const syntax::RowFormat& format, const Context& context) {
  const auto& delimiter = format.line_delimiter;
  if (!delimiter || delimiter == "\n" || delimiter == "10" || syntax::has_placeholder(*delimiter)) return;
  context.refuse({Refusal::Kind::Definition, format.range, "LINES TERMINATED BY takes only '\\n'.",
                  "Remove the clause. Hive reads lines that end in \\r\\n or \\r without it.", 10064});
}

void validate_file_format(const syntax::FileFormat& format, const Context& context) {
  static constexpr auto kFormats = std::to_array<std::string_view>(
      {"avro", "avrofile", "orc", "orcfile", "parquet", "parquetfile", "rcfile", "sequencefile", "textfile"});
  const Release version = context.settings().version();
  const std::string& name = format.name;
  if (name.empty() || !format.handler.empty() || syntax::has_placeholder(name) ||
      std::ranges::count(kFormats, name) != 0 || (name == "jsonfile" && traits::kHasJsonFiles.has(version))) {
    return;
  }
  // A jar can register further formats, and vendors' builds have JSONFILE early.
  const bool text = name == "csv" || name == "tsv" || name == "text" || name == "txt";
  Refusal refusal{.kind = Refusal::Kind::Definition,
                  .range = format.range,
                  .message = fmt::format("Hive has no file format {}.", source::upper(name)),
                  .help = text ? "Use TEXTFILE, with a ROW FORMAT that gives the delimiter."
                          : name.starts_with("json")
                              ? "Use TEXTFILE, with ROW FORMAT SERDE 'org.apache.hive.hcatalog.data.JsonSerDe'."
                              : "The formats are TEXTFILE, SEQUENCEFILE, RCFILE, ORC, PARQUET and AVRO.",
                  .certain = text || name == "json"};
  context.refuse(std::move(refusal));
}

// TransactionalValidationListener
void validate_transactional(const catalog::Table& table, source::Range range, bool certain, const Context& context) {
  const Release version = context.settings().version();
  if (!traits::kValidatesTransactionalTables.has(version) || table.transactional == catalog::Transactional::No ||
      !table.storage_handler.empty()) {
    return;
  }
  const auto refuse = [&](std::string_view fault, std::string help) {
    context.refuse({.kind = Refusal::Kind::Definition,
                    .range = range,
                    .message = fmt::format("A transactional table {}.", fault),
                    .help = std::move(help),
                    .certain = certain});
  };
  const bool recent = traits::kHasSecondAcid.has(version);
  if (table.kind == catalog::TableKind::External)
    return refuse("cannot be external", "Remove EXTERNAL, or the property.");
  if (table.transactional != catalog::Transactional::Full) return;
  if (table.format > catalog::Format::Unknown && table.format < catalog::Format::Iceberg &&
      table.format != catalog::Format::Orc) {
    return refuse("must be stored as ORC", recent
                                               ? "Write STORED AS ORC, or add 'transactional_properties'='insert_only'."
                                               : "Write STORED AS ORC.");
  }
  if (!recent && table.bucket_columns.empty())
    return refuse("must have buckets", "Add CLUSTERED BY ... INTO ... BUCKETS.");
  if (recent && !table.sort_columns.empty()) refuse("cannot have sorted buckets", "Remove SORTED BY.");
}

}  // namespace advisor::logical::binding
