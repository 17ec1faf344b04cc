#pragma once

#include <vector>

#include "advisor/plan.h"
#include "source/versions.h"

namespace advisor::physical {

/// Gives each stage that has no heading yet the one of its kind, and a fetch without operators its ListSink.
void add_headings(std::vector<Stage>& stages, Release version);

}  // namespace advisor::physical
