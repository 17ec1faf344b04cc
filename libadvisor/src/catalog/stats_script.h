#pragma once

#include <span>
#include <string>

#include "advisor/target.h"

namespace advisor::catalog {

/// The commands that describe the tables ("db.table"). Their output names each table, whether or not the client echoes
/// commands. A name that holds a placeholder gets a comment instead.
std::string stats_script(std::span<const std::string> tables, HiveVersion version);

}  // namespace advisor::catalog
