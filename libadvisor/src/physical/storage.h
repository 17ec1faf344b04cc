#pragma once

#include <optional>
#include <string>

#include "catalog/table.h"
#include "logical/bound_query.h"
#include "settings/settings.h"

namespace advisor::physical {

/// How rows lie in files.
struct Storage {
  catalog::Format format = catalog::Format::Unknown;
  std::optional<std::string> codec;  ///< In lower case; empty if there is none, nothing if it is unknown.

  bool operator==(const Storage&) const = default;
};

/// An uncertain quantity.
struct Spread {
  double low = 1;
  double likely = 1;
  double high = 1;

  Spread operator*(const Spread& other) const { return {low * other.low, likely * other.likely, high * other.high}; }
  Spread operator*(double factor) const { return {low * factor, likely * factor, high * factor}; }
  Spread operator+(const Spread& other) const { return {low + other.low, likely + other.likely, high + other.high}; }
};

/// Whether it is a table or a directory, rather than a query's result or statistics.
bool leaves_files(const logical::Destination& destination);

Storage storage_read(const catalog::Table& table);
Storage storage_written(const logical::Destination& destination, const settings::Settings& settings);

/// Whether several tasks can share one file. The codec must be known.
bool is_splittable(const Storage& storage);

/// Whether Hive gives each such file a mapper of its own although it is set to combine them: compressed text before
/// HIVE-11376 (CombineHiveInputFormat.getSplits, 0.9 and 1.2).
bool defeats_combining(const Storage& storage, const settings::Settings& settings);

/// Bytes on disk for each byte of the same rows as delimited text.
Spread stored_ratio(const Storage& storage);

/// The size of a file that holds no rows.
double empty_file_bytes(const Storage& storage);

}  // namespace advisor::physical
