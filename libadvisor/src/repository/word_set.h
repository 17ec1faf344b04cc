#pragma once

#include <bitset>
#include <cstddef>
#include <mutex>
#include <string>
#include <string_view>
#include <unordered_set>

namespace advisor::repository {

/// A Bloom filter of words with one hash, whatever their case.
using WordShapes = std::bitset<8192>;

/// Finds any of some words in one pass, whatever their case.
class WordSet {
 public:
  void add(std::string_view word);
  bool found_in(std::string_view text) const;
  const WordShapes& shapes() const { return shapes_; }

 private:
  std::unordered_set<std::string> words_;
  WordShapes shapes_;
};

/// Remembers enough of a text's words that most searches need not read it again. Thread-safe.
class WordFilter {
 public:
  /// The text must be the same in every call.
  bool holds_any(std::string_view text, const WordSet& words) const;

 private:
  mutable std::once_flag once_;
  mutable WordShapes shapes_;
};

}  // namespace advisor::repository
