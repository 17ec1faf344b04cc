#pragma once

#include <optional>
#include <string_view>

#include "catalog/type.h"

namespace advisor::logical {

/// Where a value lies on the scale that statistics use for its type: a number as it is, a date in days and a timestamp
/// in seconds from 1970. Nothing if the text is no such value, or the type has no scale.
std::optional<double> position_of(std::string_view text, catalog::TypeKind type);

}  // namespace advisor::logical
