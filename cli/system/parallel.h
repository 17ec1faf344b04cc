#pragma once

#include <cstddef>
#include <functional>
#include <string_view>

namespace advisor::cli {

/// Calls `work` with each index below `count`, on `jobs` threads; zero means one for each core. If that takes a while,
/// a terminal shows the `activity` and its progress. The first exception ends the work and is thrown again.
void in_parallel(std::size_t count, unsigned jobs, std::string_view activity,
                 const std::function<void(std::size_t)>& work);

}  // namespace advisor::cli
