#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "settings/settings.h"
#include "source/versions.h"

namespace advisor::settings {

/// What is wrong with a `SET key=value`.
struct Problem {
  enum class Kind {
    UnknownKey,    ///< A `hive.` key of no modelled release. `suggestion` is the nearest key, if one is close.
    OtherVersion,  ///< A key that only `versions` have. `suggestion` is what replaced it, if anything did.
    RemovedKey,    ///< Gone, but still accepted without effect.
    WrongCase,     ///< `suggestion` is the key as Hive spells it.
    NotBoolean,    ///< The built-in default applies. `suggestion` is the value that was meant, if that is clear.
    NotNumber,     ///< `expected` is "INT", "LONG" or "FLOAT". `suggestion` spells "128MB" or "10*1024" out.
    NotChoice,     ///< `choices` are the values that mean something. `suggestion` is the nearest.
    Restricted,    ///< On hive.conf.restricted.list.
  };
  Kind kind = Kind::UnknownKey;
  bool fails = false;  ///< Hive refuses the SET, which ends the script. Otherwise it silently misses its purpose.
  std::string suggestion;
  std::string expected;
  std::vector<std::string> choices;
  std::vector<Release> versions;
};

/// Judges a SET under the settings in force before it. Without a value, as when that is unknown, only the key is
/// judged.
std::optional<Problem> validate(const Settings& settings, std::string_view key, std::optional<std::string_view> value);

}  // namespace advisor::settings
