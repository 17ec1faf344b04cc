#pragma once

#include <string>
#include <string_view>

#include "physical/plan.h"

namespace advisor::physical {

/// "3 files", "1 to 3 files", "1 or more files"
std::string counted(const Interval& count, std::string_view noun);

/// Says in a sentence or two how many files an output leaves, and which setting or trait of the table decides that.
std::string output_reason(const OutputForecast& output, const settings::Settings& settings);

}  // namespace advisor::physical
