#pragma once

#include <cstdint>
#include <limits>

// Sizes multiply across joins, so their arithmetic stops at the largest number, as Hive's does.
namespace advisor::logical {

inline constexpr std::int64_t kLargestSize = std::numeric_limits<std::int64_t>::max();

inline std::int64_t saturating_add(std::int64_t a, std::int64_t b) {
  std::int64_t sum = 0;
  return __builtin_add_overflow(a, b, &sum) ? kLargestSize : sum;
}

inline std::int64_t saturating_multiply(std::int64_t a, std::int64_t b) {
  std::int64_t product = 0;
  return __builtin_mul_overflow(a, b, &product) ? kLargestSize : product;
}

/// Drops the fraction. What is negative or not a number becomes zero.
inline std::int64_t truncated(double value) {
  if (!(value > 0)) return 0;
  return value >= static_cast<double>(kLargestSize) ? kLargestSize : static_cast<std::int64_t>(value);
}

inline std::int64_t rounded(double value) { return truncated(value + 0.5); }

inline std::int64_t scaled(std::int64_t size, double factor) { return truncated(static_cast<double>(size) * factor); }

inline double ratio(std::int64_t part, std::int64_t whole) {
  return static_cast<double>(part) / static_cast<double>(whole > 0 ? whole : 1);
}

}  // namespace advisor::logical
