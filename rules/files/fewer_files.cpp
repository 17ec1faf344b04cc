#include "rules/files/fewer_files.h"

#include <fmt/format.h>

#include <algorithm>
#include <string>
#include <utility>
#include <vector>

#include "physical/storage.h"
#include "rules/files/final_select.h"
#include "rules/files/forecast.h"
#include "rules/support/input_size.h"
#include "rules/support/needs_optimizer.h"
#include "source/wording.h"

namespace advisor::rules {
namespace {

using physical::OutputForecast;

constexpr std::int64_t kMostBytesForOneWriter = 1'000'000'000;
constexpr std::int64_t kBytesPerBucket = 512'000'000;
constexpr std::int64_t kMostBytesToOrder = 256'000'000;
constexpr std::size_t kHashedColumns = 3;
constexpr std::string_view kCombine = "hive.hadoop.supports.splittable.combineinputformat";

/// Keeps a fix only if it bounds the files of a partition by `most`.
std::optional<lint::Proposal> leaving(std::optional<lint::Proposal> proposal, const OutputForecast& output,
                                      std::int64_t most) {
  return lint::promising(std::move(proposal),
                         [destination = output.destination, before = files_left(output), most,
                          one = output.files_per_partition.max.value_or(1) ==
                                1](const analysis::Statement& after) -> std::optional<std::string> {
                           const OutputForecast* now = same_output(after, destination);
                           if (now == nullptr || now->files_per_partition.max.value_or(most + 1) > most) return {};
                           return fmt::format("With the fix, {} become{} {}{}.", before, one ? "s" : "",
                                              most > 1 ? "at most " : "", *now->files_per_partition.max);
                         });
}

/// Whether known sizes rule out a slow writer, a worse join plan, and too many partitions for one task.
bool is_harmless(const lint::Context& context, const OutputForecast& output) {
  const std::optional<std::int64_t> read = input_bytes(*context.plan());
  if (!read || !output.total_bytes || !context.plan()->joins.empty()) return false;
  const std::int64_t partitions = std::min(output.partitions.max.value_or(*output.rows), *output.rows);
  return std::max(*read, *output.total_bytes) <= kMostBytesForOneWriter &&
         partitions <= context.settings().number("hive.exec.max.dynamic.partitions.pernode");
}

std::string costs(const lint::Context& context, const OutputForecast& output, std::int64_t buckets) {
  std::vector<std::string> costs{"adds a shuffle"};
  costs.push_back(buckets > 1 ? fmt::format("gives each partition up to {} writers", buckets)
                              : "gives each partition one writer");
  if (context.settings().flag("hive.cbo.enable")) costs.emplace_back("turns the cost-based optimizer off");
  std::string text = fmt::format("The clause {}.", source::listed(costs));
  if (buckets > 1 && !output.partitions.max) {
    text += fmt::format(" The number of buckets suits {} partitions; column statistics would tell the real number.",
                        kAssumedPartitions);
  }
  return text;
}

}  // namespace

std::optional<lint::Proposal> distribute_by_partition(const lint::Context& context, const OutputForecast& output) {
  if (!output.dynamic || output.bucketed || needs_optimizer(context)) return std::nullopt;
  std::optional<FinalSelect> select = FinalSelect::of(context, output.destination);
  if (!select) return std::nullopt;
  const syntax::Ordering& ordering = select->ordering();
  const auto& replaced = ordering.cluster_by ? ordering.cluster_by : ordering.distribute_by;
  // Hive 3 drops a SORT BY from a subquery.
  if (ordering.order_by || ordering.limit || (select->nests() && (replaced || ordering.sort_by))) return std::nullopt;
  std::vector<std::string> keys = select->partition_keys();
  if (keys.empty()) return std::nullopt;

  std::int64_t buckets = 1;
  if (const auto bytes = partition_bytes(output); bytes > kMostBytesForOneWriter) {
    if (const std::vector<std::string> hashed = select->stable_columns(kHashedColumns); !hashed.empty()) {
      buckets = *bytes / kBytesPerBucket + 1;
      // Hive merges a shuffle that starts with the partition keys into that of the column statistics, without the rest.
      const bool leads = context.settings().flag("hive.stats.column.autogather");
      keys.insert(leads ? keys.begin() : keys.end(),
                  fmt::format("pmod(hash({}), {})", fmt::join(hashed, ", "), buckets));
    }
  }
  lint::Rewrite& rewrite = select->rewrite();
  const bool sorts = buckets == 1 && !ordering.sort_by && !replaced;
  const std::string clause =
      fmt::format("{} {}", rewrite.keyword(sorts ? "CLUSTER BY" : "DISTRIBUTE BY"), fmt::join(keys, ", "));
  if (!replaced) {
    select->add(clause);
  } else if (ordering.cluster_by) {
    rewrite.replace({replaced->range.begin, replaced->keys.front().range.begin}, clause + rewrite.keyword(" SORT BY "));
  } else {
    rewrite.replace(replaced->range, clause);
  }
  const Safety safety = !replaced && is_harmless(context, output) ? Safety::Safe : Safety::Unsafe;
  return leaving(rewrite.propose((replaced ? "Use " : "Add ") + clause, safety, costs(context, output, buckets)),
                 output, buckets);
}

std::optional<lint::Proposal> make_merge_work(const lint::Context& context, const OutputForecast& output) {
  using physical::MergeObstacle;
  if (output.obstacle != MergeObstacle::SwitchOff && output.obstacle != MergeObstacle::CompressedText) return {};
  lint::Rewrite rewrite(context);
  std::vector<std::string> changes;
  const auto turn_on = [&](std::string_view key) {
    rewrite.set(key, "true");
    changes.push_back(std::string(key) + "=true");
  };
  std::string caveat = "A merge is one more job whenever the files are small.";
  if (output.obstacle == MergeObstacle::SwitchOff) turn_on(output.merge_switch.key);
  if (physical::defeats_combining({output.format, output.codec}, context.settings())) {
    turn_on(kCombine);
    caveat = "Combining compressed text needs a Hadoop that has MAPREDUCE-1597, as 2.0 and later do.";
  }
  return lint::promising(
      rewrite.propose("Set " + source::listed(changes), Safety::Unsafe, caveat),
      [destination = output.destination](const analysis::Statement& after) -> std::optional<std::string> {
        const OutputForecast* now = same_output(after, destination);
        if (now == nullptr || now->merge != Merge::Effective) return std::nullopt;
        return now->files_per_partition.max ? fmt::format("With the fix, the merge leaves {}.", files_left(*now))
                                            : "With the fix, small files are merged.";
      });
}

std::optional<lint::Proposal> write_with_one_reducer(const lint::Context& context, const OutputForecast& output) {
  const settings::Settings& settings = context.settings();
  const bool forbidden = settings.text("hive.mapred.mode") == "strict" ||
                         settings.flag("hive.strict.checks.large.query") ||
                         settings.flag("hive.strict.checks.orderby.no.limit");
  if (forbidden || output.bucketed || output.total_bytes.value_or(kMostBytesToOrder + 1) > kMostBytesToOrder) return {};
  std::optional<FinalSelect> select = FinalSelect::of(context, output.destination);
  if (!select || select->nests()) return std::nullopt;
  const syntax::Ordering& ordering = select->ordering();
  if (ordering.order_by || ordering.cluster_by || ordering.distribute_by || ordering.sort_by || ordering.limit)
    return {};
  const std::vector<std::string> key = select->stable_columns(1);
  if (key.empty()) return std::nullopt;
  const std::string clause = select->rewrite().keyword("ORDER BY ") + key.front();
  select->add(clause);
  return leaving(select->rewrite().propose("Add " + clause, Safety::Unsafe,
                                           "One reducer sorts every row, which is slow once the output grows."),
                 output, 1);
}

}  // namespace advisor::rules
