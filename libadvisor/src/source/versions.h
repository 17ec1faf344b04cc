#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>

#include "advisor/target.h"

// Whatever differs between releases is a named trait, written with `since` and `until`. A release that is added later
// so behaves like the newest one until a trait says otherwise. No other code compares versions.
namespace advisor {

/// The releases that have traits and tables of their own. Each `HiveVersion` is one, and that of 2.3 also stands
/// for 2.1.
enum class Release : std::uint8_t { V0_9, V1_2, V2_1, V2_3, V3_1, V4_0, V4_1, V4_2 };

inline constexpr std::array kReleases{Release::V0_9, Release::V1_2, Release::V2_1, Release::V2_3,
                                      Release::V3_1, Release::V4_0, Release::V4_1, Release::V4_2};
inline constexpr Release kLatestRelease = kReleases.back();

Release release_of(HiveVersion version);
Release release_of(const Target& target);
Target default_target(Release release);
std::string_view to_string(Release release);  ///< "2.1"

/// The oldest stands for itself.
constexpr Release release_before(Release version) {
  return kReleases.at(static_cast<std::size_t>(version) - (version == kReleases.front() ? 0 : 1));
}

/// The releases that have some trait.
struct Versions {
  std::uint32_t bits = 0;

  constexpr bool has(Release version) const { return (bits >> static_cast<unsigned>(version) & 1U) != 0; }
  constexpr Versions operator|(Versions other) const { return {bits | other.bits}; }
  constexpr Versions operator&(Versions other) const { return {bits & other.bits}; }
};

/// Both include the release that they name.
constexpr Versions since(Release first) { return {~0U << static_cast<unsigned>(first)}; }
constexpr Versions until(Release last) { return {(2U << static_cast<unsigned>(last)) - 1}; }
constexpr Versions only(Release version) { return since(version) & until(version); }

inline constexpr Versions kAlways = since(kReleases.front());
inline constexpr Versions kNever{};

/// One row of a table of values that have changed over the releases.
template <typename T>
struct Revision {
  Versions versions;
  T value;
};

/// The value of the last row that covers the release. The first row serves for the others.
template <typename T, std::size_t Rows>
constexpr const T& value_in(const Revision<T> (&table)[Rows], Release version) {
  std::size_t row = Rows - 1;
  while (row > 0 && !table[row].versions.has(version)) --row;
  return table[row].value;
}

}  // namespace advisor
