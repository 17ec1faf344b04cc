#pragma once

#include <array>
#include <cstddef>

#include "advisor/target.h"

// How the modelled releases differ where no setting says so. A new release adds one column here.
namespace advisor::settings {

/// One value for each `HiveVersion`, oldest first: `kValidatesSet[settings.version()]`.
template <typename T>
struct PerVersion {
  std::array<T, 5> values;

  constexpr T operator[](HiveVersion version) const { return values[static_cast<std::size_t>(version)]; }
};

using Trait = PerVersion<bool>;

// The columns are 0.9, 1.2, 2.3, 3.1 and 4.0.

/// SET refuses unknown `hive.` keys and values of the wrong type (SetProcessor.setConf).
inline constexpr Trait kValidatesSet{{false, true, true, true, true}};

}  // namespace advisor::settings
