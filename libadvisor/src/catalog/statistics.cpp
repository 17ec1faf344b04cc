#include "catalog/statistics.h"

#include <algorithm>
#include <cmath>

#include "source/ascii.h"
#include "source/date.h"

namespace advisor::catalog {
namespace {

std::optional<std::int64_t> count_of(const Properties& parameters, const std::string& key,
                                     const std::string& glue_key = {}) {
  auto count = source::parse_integer(value_of(parameters, key));
  if (!count || *count < 0) count = source::parse_integer(value_of(parameters, "spark.sql.statistics." + key));
  // A Glue crawler has names of its own, beside which Hive may have left zeros.
  const auto crawled = glue_key.empty() ? std::nullopt : source::parse_integer(value_of(parameters, glue_key));
  if (count.value_or(0) <= 0 && crawled > 0) count = crawled;
  return count >= 0 ? count : std::nullopt;
}

}  // namespace

Statistics statistics_of(const Properties& parameters, bool external) {
  Statistics size{.files = count_of(parameters, "numFiles", "objectCount"),
                  .rows = count_of(parameters, "numRows", "recordCount"),
                  .raw_bytes = count_of(parameters, "rawDataSize"),
                  .total_bytes = count_of(parameters, "totalSize", "sizeKey")};
  const std::string_view accuracy = value_of(parameters, "COLUMN_STATS_ACCURATE");
  const std::size_t basic = accuracy.find("BASIC_STATS");
  size.accurate = source::iequals(accuracy, "true") ||
                  (basic != std::string_view::npos && accuracy.find("true", basic) < accuracy.find(',', basic));

  const bool holds_data = size.rows > 0 || size.raw_bytes > 0 || size.total_bytes > 0;
  // Hive leaves zeros where it has not measured, as after SET LOCATION, and then looks at the files when it plans.
  if (holds_data || external || !size.accurate) {
    size.rows_stored_as_zero = size.rows == 0;
    for (const auto figure : kFigures) {
      if (size.*figure == 0) (size.*figure).reset();
    }
  }
  return size;
}

void take_sizes(Table& table) {
  if (table.kind == TableKind::View) return;
  Statistics& size = table.statistics;
  size = statistics_of(table.properties, table.kind == TableKind::External || !table.storage_handler.empty());
  const auto partitions = source::parse_integer(value_of(table.properties, "numPartitions"));
  if (partitions > 0 || (partitions == 0 && size.total_bytes == 0)) table.partition_count = partitions;
  // The totals leave out the partitions that nobody has measured, and fewer files than partitions may mean just that.
  if (size.files > 0 && size.files < partitions) size.bounds.high = HUGE_VAL;
}

SizeBounds bounds_of_sum(const Statistics& a, const Statistics& b) {
  if (!a.bounds.open() && !b.bounds.open()) return {};
  const auto weight = [](const Statistics& part) {
    return std::max(static_cast<double>(part.total_bytes.value_or(0)), 1.0);
  };
  const auto mean = [&](double SizeBounds::* bound) {
    return (a.bounds.*bound * weight(a) + b.bounds.*bound * weight(b)) / (weight(a) + weight(b));
  };
  return {mean(&SizeBounds::low), mean(&SizeBounds::high)};
}

void set_column_figure(std::string_view name, std::string_view value, const Type& type, ColumnStatistics& statistics) {
  auto count = source::parse_integer(value);
  if (count < 0) count.reset();
  auto real = source::parse_real(value);
  if (real && !std::isfinite(*real)) real.reset();
  if (!real && type.kind == TypeKind::Date) real = source::parse_date(value);

  if (name == "min" || name == "lowValue") statistics.min = real;
  if (name == "max" || name == "highValue") statistics.max = real;
  if (name == "num_nulls" || name == "numNulls") statistics.nulls = count;
  if (name == "distinct_count" || name == "numDVs") statistics.distinct = count;
  if (name == "avg_col_len" || name == "avgColLen") statistics.average_length = real >= 0 ? real : std::nullopt;
  if (name == "num_trues" || name == "numTrues") statistics.trues = count;
  if (name == "num_falses" || name == "numFalses") statistics.falses = count;
}

}  // namespace advisor::catalog
