#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "catalog/catalog.h"
#include "catalog/table.h"
#include "settings/settings.h"
#include "syntax/ast.h"

// What statements do to the catalog.
namespace advisor::catalog {

/// Applies USE, CREATE, ALTER, DROP, TRUNCATE, LOAD, MSCK or IMPORT; any other statement changes nothing.
/// `text` is what the statement was parsed from, and `place` where it stands.
/// Returns the tables ("db.table") whose rows or definition it changes, known or not.
std::vector<std::string> replay(const syntax::Statement& statement, std::string_view text, const Provenance& place,
                                const settings::Settings& settings, Catalog& catalog);

/// Rows that a query puts into a table.
struct Write {
  bool overwrite = false;
  std::vector<std::string> partition;  ///< The value of each partition key if all are known; else empty.
  Statistics size;                     ///< As far as it is known.
};

/// The table after the write.
Table after_write(Table table, const Write& write);

}  // namespace advisor::catalog
