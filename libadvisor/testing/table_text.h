#pragma once

#include <memory>
#include <string>

#include "catalog/table.h"

namespace advisor::testing {

/// What planning uses of a table, on one line: "managed orc (a int) by (d string) rows=5". "none" for null.
std::string text_of(const std::shared_ptr<const catalog::Table>& table);

}  // namespace advisor::testing
