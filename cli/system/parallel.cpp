#include "system/parallel.h"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <chrono>
#include <cstdio>
#include <future>
#include <mutex>
#include <thread>
#include <vector>

namespace advisor::cli {
namespace {

/// One line on standard error that rewrites itself, and is gone at the end.
class Progress {
 public:
  Progress(std::string_view activity, std::size_t total)
      : activity_(activity), total_(total), visible_(!activity.empty() && total > 1 && ::isatty(STDERR_FILENO) != 0) {}
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;
  ~Progress() {
    if (drawn_) std::fputs("\r\x1B[K", stderr);
  }

  void advance() {
    if (!visible_) return;
    const std::lock_guard lock(mutex_);
    ++done_;
    if (Clock::now() < next_) return;
    next_ = Clock::now() + kInterval;
    drawn_ = true;
    fmt::print(stderr, "\r{} {} of {} files\x1B[K", activity_, done_, total_);
  }

 private:
  using Clock = std::chrono::steady_clock;
  static constexpr std::chrono::milliseconds kInterval{100};

  std::string_view activity_;
  std::size_t total_;
  bool visible_;
  bool drawn_ = false;
  std::size_t done_ = 0;
  Clock::time_point next_ = Clock::now() + kInterval;
  std::mutex mutex_;
};

}  // namespace

void in_parallel(std::size_t count, unsigned jobs, std::string_view activity,
                 const std::function<void(std::size_t)>& work) {
  Progress progress(activity, count);
  std::atomic<std::size_t> next = 0;
  const auto take_turns = [&] {
    try {
      for (std::size_t index = next++; index < count; index = next++) {
        work(index);
        progress.advance();
      }
    } catch (...) {
      next = count;
      throw;
    }
  };
  if (jobs == 0 && count > 1) jobs = std::thread::hardware_concurrency();
  std::vector<std::future<void>> others;
  while (others.size() + 1 < std::min<std::size_t>(jobs, count)) {
    others.push_back(std::async(std::launch::async, take_turns));
  }
  take_turns();
  for (std::future<void>& other : others) other.get();
}

}  // namespace advisor::cli
