#include <fmt/format.h>

#include <string>

#include "lint/rewrite.h"
#include "rules/files/fewer_files.h"
#include "rules/files/forecast.h"
#include "source/ascii.h"
#include "source/versions.h"

namespace advisor::rules {
namespace {

using physical::OutputForecast;

/// ProjectionPusher finds no table scan for the merge job's input; 3.1 allows for that.
constexpr Versions kParquetMergeFails = only(Release::V2_3);
/// The merge reads text as the table is read, without each file's header and footer lines.
constexpr Versions kMergeSkipsHeaders = since(Release::V1_2) & until(Release::V3_1);

/// What goes wrong if the merge runs; empty if nothing does.
std::string harm(const lint::Context& context, const OutputForecast& output) {
  if (output.format == catalog::Format::Parquet && kParquetMergeFails.has(context.version()) &&
      !context.settings().target().approximate && context.settings().engine() == Engine::MapReduce) {
    return "fails with a NullPointerException, as every merge of Parquet files does on Hive 2.3, and the insert with "
           "it";
  }
  const auto& table = context.bound()->outputs[output.destination].destination.table;
  const bool skips_lines = kMergeSkipsHeaders.has(context.version());
  if (!table || output.format != catalog::Format::Text || !skips_lines) return {};
  for (const char* key : {"skip.header.line.count", "skip.footer.line.count"}) {
    const auto found = table->properties.find(key);
    if (found == table->properties.end() || source::parse_integer(found->second) <= 0) continue;
    return fmt::format("loses rows: it applies {}={} to each file that was just written", key, found->second);
  }
  return {};
}

void check_merge_harm(lint::Context& context, const OutputForecast& output) {
  if (!output.merge_may_run) return;
  const std::string consequence = harm(context, output);
  if (consequence.empty()) return;
  const std::string& key = output.merge_switch.key;
  lint::Diagnosis& diagnosis =
      report_output(context, output,
                    fmt::format("{} files of {}{} merge {}.",
                                output.merge_will_run ? "Hive will merge the small" : "If there are several small",
                                output.table, output.merge_will_run ? ", and that" : ", their", consequence),
                    fmt::format("Turn {} off for this statement.", key))
          .causes(output.format == catalog::Format::Parquet ? Effect::Fails : Effect::WrongResult)
          .because(output.merge_switch)
          .offer(distribute_by_partition(context, output))
          .offer(lint::Rewrite(context)
                     .set(key, "false")
                     .propose("Set " + key + "=false", "The small files then stay as they are."));
  if (!output.merge_will_run) diagnosis.at_most(Severity::Warning);
  const bool may_be_mended = context.settings().target().distribution != Distribution::Apache;
  if (may_be_mended) diagnosis.help += " Your vendor may have mended this.";
  if (may_be_mended || !context.settled(output.merge_switch)) diagnosis.at_most(Severity::Note);
}

void check_merge_unsafe(lint::Context& context) {
  if (context.plan() == nullptr) return;
  for (const OutputForecast& output : context.plan()->outputs) check_merge_harm(context, output);
}

}  // namespace

extern const lint::Rule kMergeUnsafe{
    .name = "merge-unsafe",
    .summary = "A planned merge of small files fails or loses rows.",
    .severity = Severity::Error,
    .effect = Effect::WrongResult,
    .cost_of_fixes = true,
    .reads_plans = true,
    .check = check_merge_unsafe,
};

}  // namespace advisor::rules
