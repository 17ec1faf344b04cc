#pragma once

#include <span>
#include <string>

#include "advisor/render.h"

// The formats that code hosts read.
namespace advisor::report {

std::string findings_sarif(std::span<const Report> reports, const Run& run, std::span<const RuleInfo> rules);
std::string findings_gitlab(std::span<const Report> reports);
std::string findings_github(std::span<const Report> reports);

}  // namespace advisor::report
