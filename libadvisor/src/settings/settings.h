#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "advisor/options.h"
#include "settings/key.h"
#include "source/distributions.h"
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
  Distribution default_of = Distribution::Apache;  ///< Whose default it is, if its origin is `Default`.
};

/// The configuration that a statement is compiled under. Copies are cheap.
class Settings {
 public:
  explicit Settings(const Options& options);

  const Target& target() const { return target_; }
  Release version() const { return release_; }
  Release language() const { return language_release(target_); }
  Engine engine() const { return engine_; }

  /// Values as Hive reads them. A key that this version lacks is false, zero or empty.
  bool flag(FlagKey key) const;
  std::int64_t number(NumberKey key) const;
  double real(RealKey key) const;
  std::string_view text(TextKey key) const;

  /// Whether this version of Hive has the key.
  bool exists(Key key) const;
  /// Whether anything but a default gives it a value.
  bool is_assigned(Key key) const;
  Value value(Key key) const { return lookup(key.name()); }
  /// The same for any name, such as one from a script.
  Value lookup(std::string_view name) const;

  /// The keys that shape plans and whose value is unknown or not modelled.
  const std::vector<Key>& doubtful_keys() const;

  /// What `${hiveconf:key}` gives: the text of any key, whether or not Hive has a use for it.
  std::optional<std::string_view> raw(std::string_view key) const;

  void set(Value value);

  /// RESET: takes one key, or all that have a default, back to where the script started.
  void reset(std::string_view key);
  void reset();

  /// Equal for settings that came about by the same steps.
  std::size_t fingerprint() const { return fingerprint_; }
  /// The same, but for keys of later phases: a query has one operator graph under all settings for which this is equal.
  std::size_t operator_fingerprint() const { return operator_fingerprint_; }

 private:
  struct Parsed;

  static const Parsed& defaults_of(const Target& target);
  void expand(Value& value) const;
  void note(std::string_view key, std::string_view change);
  const Value* assigned(std::string_view key) const;
  void parse_again(std::string_view key);
  void parse_all();
  void choose_engine();

  Target target_;
  Release release_ = release_of(target_);  // Every trait asks for it.
  Engine engine_;
  std::size_t fingerprint_ = 0;
  std::size_t operator_fingerprint_ = 0;
  std::shared_ptr<const Parsed> parsed_;
  source::SharedMap<Value> initial_;  // From the options.
  source::SharedMap<Value> script_;   // From SET, where RESET undoes it.
  source::SharedMap<Value> lasting_;  // From SET, for keys without a default.
};

/// "hive.merge.mapfiles=true (Hive's default)", for messages.
std::string describe(const Value& value);

}  // namespace advisor::settings
