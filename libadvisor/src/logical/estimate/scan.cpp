#include <algorithm>
#include <cmath>
#include <limits>
#include <string_view>
#include <unordered_map>
#include <unordered_set>

#include "logical/estimate/estimate.h"
#include "logical/estimate/model.h"
#include "logical/estimate/saturating.h"
#include "logical/estimate/values.h"

// What Hive takes a table scan to read (StatsUtils.collectStatistics).
namespace advisor::logical {
namespace {

using catalog::TypeKind;

/// A table of unknown size is planned as a large one, since its joins are then shuffled, which is always possible.
constexpr std::int64_t kStandInRows = 50'000'000;
constexpr std::int64_t kStandInWidth = 100;

/// BLOCK__OFFSET__INSIDE__FILE, INPUT__FILE__NAME and ROW__ID; 4.0 adds ROW__IS__DELETED.
constexpr Revision<std::int64_t> kVirtualColumnsWidth[] = {
    {kAlways, 0}, {since(Release::V3_1), 184}, {since(Release::V4_0), 188}};

/// The range that Hive assumes of a column without statistics.
std::optional<ValueRange> estimated_range(TypeKind type, const SizeModel& model) {
  const bool recent_times = model.has(stats::kAssumesRecentTimes);
  const bool mended = model.has(stats::kMendsAssumedRanges);
  const ValueRange of_int{-2147483648.0, 2147483647.0};
  switch (type) {
    case TypeKind::TinyInt:
      return ValueRange{-128, 127};
    case TypeKind::SmallInt:
      return ValueRange{-32768, 32767};
    case TypeKind::Int:
      return mended ? of_int : ValueRange{0, -1};
    case TypeKind::BigInt:
      return mended ? ValueRange{-0x1p63, 0x1p63} : of_int;
    case TypeKind::Float:
    case TypeKind::Decimal:
      return ValueRange{1.4e-45, std::numeric_limits<float>::max()};
    case TypeKind::Double:
      return ValueRange{4.9e-324, std::numeric_limits<double>::max()};
    case TypeKind::Date:
      return recent_times ? ValueRange{10593, mended ? 22279.0 : 20089.0} : ValueRange{0, 25201};
    case TypeKind::Timestamp:
      return recent_times ? std::optional(ValueRange{915148800, mended ? 1924991999.0 : 1735689599.0}) : std::nullopt;
    default:
      return std::nullopt;
  }
}

class ScanEstimator {
 public:
  ScanEstimator(const Scan& scan, const ScanInput& input, std::span<const ColumnId> read, const Columns& columns,
                const settings::Settings& settings)
      : model_(settings), scan_(scan), table_(*scan.table), input_(input), columns_(columns) {
    for (const ColumnId id : read) {
      if (std::ranges::count(scan.partition_keys, id) > 0) {
        keys_.push_back(id);
      } else if (std::ranges::count(scan.virtual_columns, id) == 0) {
        data_.push_back(id);
      }
    }
  }

  Estimate estimate(EstimatePhase phase) {
    Estimate result = totals(phase);
    result.certainty = input_.certainty;
    result.bounds = input_.statistics.bounds;
    if (phase == EstimatePhase::Cbo || model_.settings.flag("hive.stats.fetch.column.stats")) {
      add_columns(result, phase);
    } else if (!partitioned() && data_.empty()) {
      result.column_state = StatisticsState::Complete;
    }
    return result;
  }

 private:
  bool partitioned() const { return !table_.partition_keys.empty(); }

  Estimate totals(EstimatePhase phase) const {
    const std::int64_t width = row_width(phase);
    return partitioned() ? partitions(width) : whole_table(width);
  }

  std::int64_t row_width(EstimatePhase phase) const {
    std::int64_t width = 0;
    const auto add = [&](const catalog::Type& type) { width = saturating_add(width, model_.declared_width(type)); };
    if (model_.has(stats::kSizesByFullSchema)) {
      for (const catalog::Column& column : table_.columns) add(column.type);
      if (phase == EstimatePhase::Cbo) return width;
      for (const catalog::Column& key : table_.partition_keys) add(key.type);
      width = saturating_add(width, value_in(kVirtualColumnsWidth, model_.settings.version()));
    } else {
      for (const ColumnId id : data_) add(columns_[id].type);
    }
    return width;
  }

  std::int64_t decoded(const catalog::Statistics& statistics) const {
    if (model_.has(stats::kCanSkipEstimates) && !model_.settings.flag("hive.stats.estimate")) return 0;
    const auto factor = static_cast<float>(single_precision(model_.settings, "hive.stats.deserialization.factor", 1));
    return truncated(static_cast<float>(statistics.total_bytes.value_or(0)) * factor);
  }

  Estimate whole_table(std::int64_t width) const {
    const catalog::Statistics& statistics = input_.statistics;
    Estimate result;
    result.bytes = statistics.raw_bytes.value_or(0) > 0 ? *statistics.raw_bytes : decoded(statistics);
    result.rows = statistics.rows.value_or(0);
    const bool believes_zero =
        model_.has(stats::kBelievesZeroRows) && (statistics.rows || statistics.rows_stored_as_zero);
    if (result.rows == 0 && !believes_zero && width > 0) {
      result.rows = result.bytes / width;
    }
    result.rows = std::max<std::int64_t>(result.rows, 1);
    result.basic_state = basic_state_of(result.rows, result.bytes);
    return result;
  }

  // Up to 3.1 the file sizes count only if no partition has a raw size, and 2.3 then forgets to inflate them.
  Estimate partitions(std::int64_t width) const {
    std::vector<const catalog::Statistics*> parts{&input_.statistics};
    if (input_.partitions_listed) {
      parts.clear();
      for (const catalog::Partition* partition : input_.known_partitions) parts.push_back(&partition->statistics);
    }
    const bool any_raw = input_.statistics.raw_bytes.value_or(0) > 0;
    Estimate result;
    bool all_counted = true;
    for (const catalog::Statistics* part : parts) {
      std::int64_t rows = part->rows.value_or(0);
      std::int64_t bytes = part->raw_bytes.value_or(0);
      if (bytes == 0 && (!any_raw || model_.has(stats::kSizesEachPartition))) {
        bytes = model_.has(stats::kInflatesPartitionFiles) ? decoded(*part) : part->total_bytes.value_or(0);
      }
      if (model_.has(stats::kSizesEachPartition) && rows == 0) all_counted = false;
      if (width > 0 && rows == 0) rows = bytes / width;
      if (bytes == 0) bytes = saturating_multiply(rows, width);
      all_counted = all_counted && rows > 0;
      result.rows = saturating_add(result.rows, rows);
      result.bytes = saturating_add(result.bytes, bytes);
    }
    result.rows = std::max<std::int64_t>(result.rows, 1);
    result.basic_state = all_counted ? basic_state_of(result.rows, result.bytes) : StatisticsState::Partial;
    return result;
  }

  ColumnEstimate measured(const catalog::Type& type, const catalog::ColumnStatistics& statistics) const {
    ColumnEstimate column{.type = type.kind,
                          .distinct = statistics.distinct.value_or(0),
                          .nulls = statistics.nulls.value_or(0),
                          .trues = statistics.trues.value_or(0),
                          .falses = statistics.falses.value_or(0)};
    const bool variable = type.is_text() || type.kind == TypeKind::Binary;
    column.average_length =
        variable ? statistics.average_length.value_or(0) : static_cast<double>(model_.declared_width(type));
    if (statistics.min && statistics.max) column.range = ValueRange{*statistics.min, *statistics.max};
    if (type.kind == TypeKind::Boolean) column.distinct = column.trues > 0 && column.falses > 0 ? 2 : 1;
    if (type.kind == TypeKind::Date || type.kind == TypeKind::Timestamp) column.distinct = 0;
    if (type.kind == TypeKind::Timestamp && !model_.has(stats::kCountsTimestampNulls)) column.nulls = 0;
    return column;
  }

  ColumnEstimate estimated_column(const catalog::Type& type, std::int64_t rows) const {
    const auto percent = [&](settings::RealKey key) {
      const auto share = std::min(static_cast<float>(model_.settings.real(key)), 100.0F);
      return truncated(static_cast<float>(rows) * share / 100.0);
    };
    ColumnEstimate column{.type = type.kind,
                          .invented = true,
                          .distinct = std::max<std::int64_t>(percent("hive.stats.ndv.estimate.percent"), 1),
                          .nulls = std::min(rows, percent("hive.stats.num.nulls.estimate.percent")),
                          .average_length = static_cast<double>(model_.declared_width(type)),
                          .range = estimated_range(type.kind, model_)};
    if (type.kind == TypeKind::Boolean) {
      column.distinct = 2;
      column.trues = column.falses = std::max<std::int64_t>(rows / 2, 1);
    }
    return column;
  }

  ColumnEstimate partition_key(ColumnId id) const {
    const auto position =
        static_cast<std::size_t>(std::ranges::find(scan_.partition_keys, id) - scan_.partition_keys.begin());
    const catalog::Type& type = columns_[id].type;
    ColumnEstimate column{.type = type.kind, .average_length = static_cast<double>(model_.declared_width(type))};
    std::unordered_set<std::string_view> values;
    for (const catalog::Partition* partition : input_.known_partitions) {
      if (position >= partition->values.size()) continue;
      values.insert(partition->values[position]);
      const auto value = type.is_numeric() ? position_of(partition->values[position], type.kind) : std::nullopt;
      if (!value || !input_.partitions_listed) continue;
      const ValueRange so_far = column.range.value_or(ValueRange{*value, *value});
      column.range = ValueRange{std::min(so_far.min, *value), std::max(so_far.max, *value)};
    }
    column.distinct = std::ssize(values);
    if (!input_.partitions_listed) {
      const double root = 1.0 / static_cast<double>(scan_.partition_keys.size());
      column.distinct =
          std::max(column.distinct, rounded(std::pow(static_cast<double>(input_.partitions.value_or(1)), root)));
    }
    return column;
  }

  /// Whether the table's description says that Hive has statistics of the column.
  bool analyzed(const std::string& column) const {
    const auto found = table_.properties.find("COLUMN_STATS_ACCURATE");
    if (found == table_.properties.end()) return false;
    return found->second.find('"' + column + '"') != std::string::npos ||
           found->second.find('"' + column + '\\') != std::string::npos;
  }

  /// Stands in for statistics that Hive has and we were not given: its strings share what the raw size leaves.
  ColumnEstimate undescribed_column(const catalog::Type& type, const Estimate& basic) const {
    ColumnEstimate column{.type = type.kind,
                          .undescribed = true,
                          .distinct = std::max<std::int64_t>(basic.rows / 5, 1),
                          .average_length = static_cast<double>(model_.declared_width(type))};
    if (type.is_text()) {
      constexpr double kJavaString = 84;
      const double each =
          ratio(basic.bytes, basic.rows) / static_cast<double>(std::max<std::size_t>(table_.columns.size(), 1));
      const bool java_sizes = table_.format == catalog::Format::Orc && each > kJavaString;
      column.average_length = std::min(column.average_length, java_sizes ? each - kJavaString : each);
    }
    return column;
  }

  void add_columns(Estimate& result, EstimatePhase phase) const {
    const bool cached = phase == EstimatePhase::AnnotationAfterCbo;
    const std::int64_t rows_to_estimate_from = cached ? totals(EstimatePhase::Cbo).rows : result.rows;
    const bool no_partitions = partitioned() && input_.partitions_listed && input_.known_partitions.empty();
    std::unordered_map<std::string_view, const catalog::ColumnStatistics*> known;
    for (const catalog::Column& column : table_.columns) {
      if (column.statistics) known.emplace(column.name, &*column.statistics);
    }
    auto columns = std::make_shared<ColumnEstimates>();
    for (const ColumnId id : data_) {
      const Column& column = columns_[id];
      if (no_partitions && phase != EstimatePhase::Annotation) {
        columns->emplace(id, ColumnEstimate{.type = column.type.kind});
      } else if (const auto found = known.find(column.name); found != known.end()) {
        columns->emplace(id, measured(column.type, *found->second));
      } else if (analyzed(column.name)) {
        columns->emplace(id, undescribed_column(column.type, result));
        result.undescribed = true;
        result.certainty = std::max(result.certainty, Certainty::Guessed);
      }
    }
    const bool none_measured = columns->empty();
    const bool all_measured = columns->size() == data_.size();
    if (model_.has(stats::kEstimatesColumns) && (none_measured || !partitioned())) {
      for (const ColumnId id : data_)
        columns->try_emplace(id, estimated_column(columns_[id].type, rows_to_estimate_from));
    }
    for (const ColumnId id : keys_) columns->emplace(id, partition_key(id));

    const std::int64_t bytes = model_.bytes_of(result.rows, *columns);
    if (partitioned() && none_measured && (!cached || data_.empty())) {
      result.bytes = saturating_add(result.bytes, bytes);
    } else {
      if (bytes > 0 && !columns->empty() && model_.has(stats::kSizesScanByColumns)) result.bytes = bytes;
      for (auto& [id, column] : *columns) {
        const bool dense =
            column.range && column.range->max - column.range->min + 1 == static_cast<double>(result.rows);
        column.primary_key = column.distinct >= result.rows || dense;
      }
      if (!partitioned()) result.basic_state = basic_state_of(result.rows, result.bytes);
    }
    if (no_partitions) result.basic_state = StatisticsState::Complete;
    if (all_measured) {
      result.column_state = StatisticsState::Complete;
    } else if (!none_measured || !keys_.empty()) {
      result.column_state = StatisticsState::Partial;
    }
    result.columns = std::move(columns);
  }

  SizeModel model_;
  const Scan& scan_;
  const catalog::Table& table_;
  const ScanInput& input_;
  const Columns& columns_;
  std::vector<ColumnId> data_;  ///< The columns read from the files.
  std::vector<ColumnId> keys_;  ///< The partition keys read.
};

}  // namespace

Estimate estimate_scan(const Scan& scan, const ScanInput& input, std::span<const ColumnId> read, const Columns& columns,
                       const settings::Settings& settings, EstimatePhase phase) {
  if (!scan.table || input.certainty == Certainty::Unknown) {
    return {.rows = kStandInRows, .bytes = kStandInRows * kStandInWidth, .basic_state = StatisticsState::Complete};
  }
  return ScanEstimator(scan, input, read, columns, settings).estimate(phase);
}

}  // namespace advisor::logical
