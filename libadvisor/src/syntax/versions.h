#pragma once

#include <cstdint>

#include "advisor/target.h"

namespace advisor::syntax {

inline constexpr HiveVersion kLatestVersion = HiveVersion::V4_0;

/// A set of Hive versions.
struct Versions {
  std::uint32_t bits = 0;

  constexpr bool has(HiveVersion version) const { return (bits >> static_cast<unsigned>(version) & 1U) != 0; }
  constexpr Versions operator|(Versions other) const { return {bits | other.bits}; }
  constexpr Versions operator&(Versions other) const { return {bits & other.bits}; }
};

constexpr Versions since(HiveVersion first) { return {~0U << static_cast<unsigned>(first)}; }
constexpr Versions until(HiveVersion last) { return {(2U << static_cast<unsigned>(last)) - 1}; }

inline constexpr Versions kAlways = since(HiveVersion::V0_9);
inline constexpr Versions kNever{};

}  // namespace advisor::syntax
