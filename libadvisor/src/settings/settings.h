#pragma once

#include <array>
#include <bitset>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "advisor/options.h"
#include "source/range.h"
#include "source/shared_map.h"

namespace advisor::settings {

/// A setting's value and where it came from. Decisions keep these, so that a finding can name the responsible `SET`.
struct Value {
  std::string key;
  std::optional<std::string> text;  ///< Nothing if the key is unset, or this version lacks it.
  Origin origin = Origin::Default;
  source::Range set_at;  ///< The `SET` in the checked file, or the `source` that led to it.
  bool unknown = false;  ///< Set from a variable without a value. The typed getters then give the default.
};

/// Keys that fixes set, and that nothing reads before operators are cut into stages. cli/tests/test_layout.py checks
/// that.
inline constexpr auto kStageOnlyKeys = std::to_array<std::string_view>(
    {"hive.auto.convert.join.noconditionaltask.size", "hive.exec.parallel", "hive.mapjoin.smalltable.filesize",
     "hive.merge.mapfiles", "hive.merge.mapredfiles", "hive.merge.tezfiles"});

/// The configuration that a statement is compiled under. Copies are cheap.
class Settings {
 public:
  explicit Settings(const Options& options);

  HiveVersion version() const { return version_; }
  Engine engine() const { return engine_; }

  /// Values as Hive reads them, following aliases. A key that this version lacks is false, zero or empty.
  bool flag(std::string_view key) const;
  std::int64_t number(std::string_view key) const;
  double real(std::string_view key) const;
  std::string_view text(std::string_view key) const;

  /// Whether this version of Hive has the key.
  bool exists(std::string_view key) const;
  Value value(std::string_view key) const;
  /// Whether any key has been set from a variable without a value.
  bool has_unknown() const { return has_unknown_; }

  /// What `${hiveconf:key}` gives: the text of any key, whether or not Hive has a use for it.
  std::optional<std::string_view> raw(std::string_view key) const;

  void set(Value value);

  /// RESET: takes one key, or all that have a default, back to where the script started.
  void reset(std::string_view key);
  void reset();

  /// Equal for settings that came about by the same steps.
  std::size_t fingerprint() const { return fingerprint_; }
  /// The same, but for `kStageOnlyKeys`: a query has one operator graph under all settings for which this is equal.
  std::size_t operator_fingerprint() const { return operator_fingerprint_; }

 private:
  void note(std::string_view key, std::string_view change);
  void assign(source::SharedMap<Value>& layer, std::string key, Value value);
  const Value* assigned(std::string_view key) const;
  void choose_engine();

  HiveVersion version_;
  Engine target_engine_;
  Engine engine_;
  std::size_t fingerprint_ = 0;
  std::size_t operator_fingerprint_ = 0;
  std::bitset<64> key_lengths_;  // Of the keys in the layers, modulo 64. Most look-ups end here.
  bool has_unknown_ = false;
  source::SharedMap<Value> initial_;  // From the options.
  source::SharedMap<Value> script_;   // From SET, where RESET undoes it.
  source::SharedMap<Value> lasting_;  // From SET, for keys without a default.
};

/// "hive.merge.mapfiles=true (Hive's default)", for messages.
std::string describe(const Value& value);

}  // namespace advisor::settings
