#include <unordered_map>

#include "lint/rewrite.h"
#include "rules/support/table_changes.h"
#include "source/versions.h"

namespace advisor::rules {
namespace {

/// ALTER TABLE takes CASCADE.
constexpr Versions kHasCascade = since(Release::V1_2);

/// The statement, if it adds columns that the table's old partitions will not get.
const syntax::AlterTable* uncascaded(const lint::Context& context) {
  const auto* alter = context.as<syntax::AlterTable>();
  const auto* add = alter != nullptr ? std::get_if<syntax::alter::AddColumns>(&alter->action) : nullptr;
  if (add == nullptr || add->cascade || !add->restrict_range.empty() || !alter->partition.values.empty())
    return nullptr;
  const auto table = context.table(alter->table);
  if (!table || table->partition_keys.empty() || table->partition_count == 0) return nullptr;
  if (add->replace && add->columns.size() <= table->columns.size()) return nullptr;
  // These formats are read with the table's columns, not the partition's.
  const catalog::Format format = table->format;
  const bool immune =
      format == catalog::Format::Orc || format == catalog::Format::Avro || format == catalog::Format::Iceberg;
  return immune ? nullptr : alter;
}

void check_alter_without_cascade(std::span<lint::Context> contexts) {
  std::unordered_map<std::string, source::Range> next_overwrite;
  for (auto context = contexts.rbegin(); context != contexts.rend(); ++context) {
    for (const Write& write : writes(*context)) {
      if (write.overwrite) next_overwrite[write.table] = context->statement().source.locate(write.range);
    }
    // A partition that is dropped and written again, or altered by itself, gets the new columns.
    const auto* other = context->as<syntax::AlterTable>();
    const bool adds_to_partition = other != nullptr && !other->partition.values.empty() &&
                                   std::holds_alternative<syntax::alter::AddColumns>(other->action);
    if (adds_to_partition || dropped_partitions(*context) != nullptr)
      next_overwrite.erase(context->qualify(other->table));
    const syntax::AlterTable* alter = uncascaded(*context);
    if (alter == nullptr) continue;
    const bool has_cascade = kHasCascade.has(context->version());
    lint::Diagnosis& diagnosis =
        context->report(alter->action_range,
                        "The existing partitions of `" + alter->table.name +
                            "` do not get the new columns, and read them as NULL even after they are overwritten.",
                        has_cascade ? "Add CASCADE, or RESTRICT to say that no old partition will be filled again."
                                    : "Drop each old partition before filling it again.");
    lint::Rewrite rewrite(*context);
    rewrite.insert(alter->action_range.end, rewrite.keyword(" CASCADE"));
    if (has_cascade)
      diagnosis.offer(rewrite.propose("Add CASCADE", "CASCADE updates every partition in the metastore."));
    const auto backfill = next_overwrite.find(context->qualify(alter->table));
    if (backfill == next_overwrite.end()) {
      diagnosis.at_most(Severity::Note);
    } else {
      diagnosis.see(backfill->second, "a partition is overwritten here");
    }
  }
}

}  // namespace

extern const lint::Rule kAlterWithoutCascade{
    .name = "alter-without-cascade",
    .summary = "Columns are added to a partitioned table without CASCADE, so old partitions never show them.",
    .severity = Severity::Warning,
    .effect = Effect::WrongResult,
    .check_script = check_alter_without_cascade,
};

}  // namespace advisor::rules
