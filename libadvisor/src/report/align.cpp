#include "report/align.h"

#include <algorithm>
#include <cstdint>

namespace advisor::report {
namespace {

using Items = std::span<const std::string_view>;

// The search takes memory by the square of the edits, so it commits to its best start after this many.
constexpr std::int32_t kEditsPerRound = 512;

/// Myers's shortest-edit search. `reach_[d][i]` is how far into `before` d edits get, when i of them are removals.
class EditSearch {
 public:
  EditSearch(Items before, Items after) : before_(before), after_(after) {}

  /// The alignment from the start of both sequences, as far as one round gets, backwards.
  std::vector<Aligned> run() {
    for (std::int32_t d = 0;; ++d) {
      reach_.emplace_back(d + 1, kOutside);
      std::int32_t best = 0;
      for (std::int32_t i = 0; i <= d; ++i) {
        reach_[d][i] = slide(d, i);
        if (progress(d, i) > progress(d, best)) best = i;
      }
      if (progress(d, best) == std::ssize(before_) + std::ssize(after_) || d == kEditsPerRound) return trace(d, best);
    }
  }

 private:
  static constexpr std::int32_t kOutside = -2;

  static std::int32_t in_after(std::int32_t x, std::int32_t d, std::int32_t i) { return x + d - 2 * i; }

  std::int64_t progress(std::int32_t d, std::int32_t i) const {
    return reach_[d][i] < 0 ? -1 : reach_[d][i] + in_after(reach_[d][i], d, i);
  }
  bool by_addition(std::int32_t d, std::int32_t i) const {
    return i == 0 || (i < d && reach_[d - 1][i] > reach_[d - 1][i - 1]);
  }
  std::int32_t start(std::int32_t d, std::int32_t i) const {
    if (d == 0) return 0;
    return by_addition(d, i) ? reach_[d - 1][i] : reach_[d - 1][i - 1] + 1;
  }

  std::int32_t slide(std::int32_t d, std::int32_t i) const {
    std::int32_t x = start(d, i);
    std::int32_t y = in_after(x, d, i);
    if (x < 0 || x > std::ssize(before_) || y > std::ssize(after_)) return kOutside;
    for (; x < std::ssize(before_) && y < std::ssize(after_) && before_[x] == after_[y]; ++y) ++x;
    return x;
  }

  std::vector<Aligned> trace(std::int32_t d, std::int32_t i) const {
    std::vector<Aligned> steps;
    for (;; --d) {
      const std::int32_t from = start(d, i);
      for (std::int32_t x = reach_[d][i] - 1; x >= from; --x) steps.push_back({x, in_after(x, d, i)});
      if (d == 0) return steps;
      if (by_addition(d, i)) {
        steps.push_back({.after = in_after(from, d, i) - 1});
      } else {
        steps.push_back({.before = from - 1});
        --i;
      }
    }
  }

  Items before_;
  Items after_;
  std::vector<std::vector<std::int32_t>> reach_;
};

}  // namespace

std::vector<Aligned> align(Items before, Items after) {
  std::vector<Aligned> result;
  std::size_t x = 0;
  std::size_t y = 0;
  while (x < before.size() || y < after.size()) {
    const std::vector<Aligned> steps = EditSearch(before.subspan(x), after.subspan(y)).run();
    for (auto step = steps.rbegin(); step != steps.rend(); ++step) {
      result.emplace_back();
      if (step->before) result.back().before = x++;
      if (step->after) result.back().after = y++;
    }
  }
  for (auto run = result.begin(); run != result.end();) {
    const auto end = std::find_if(run, result.end(), [](const Aligned& item) { return item.kept(); });
    std::stable_partition(run, end, [](const Aligned& item) { return item.before.has_value(); });
    run = std::find_if(end, result.end(), [](const Aligned& item) { return !item.kept(); });
  }
  return result;
}

}  // namespace advisor::report
