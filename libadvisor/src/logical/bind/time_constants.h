#pragma once

#include <optional>
#include <string_view>

#include "source/versions.h"

namespace advisor::logical::binding {

/// What a text has to hold.
enum class TimeForm { Date, Timestamp, StartsWithDate };

/// Why the release cannot read the text, as in "This constant ...". Nothing if it can, or if a variable may mend it.
std::optional<std::string_view> time_fault(std::string_view text, TimeForm form, Release version);

}  // namespace advisor::logical::binding
