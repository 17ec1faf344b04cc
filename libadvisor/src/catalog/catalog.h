#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "catalog/table.h"

namespace advisor::catalog {

/// The tables that a statement sees: the project's, under what the script has done so far. Copies are cheap.
class Catalog {
 public:
  const std::string& current_database() const;

  /// The table or view, or null if nothing is known of it. An empty `database` means the current one.
  std::shared_ptr<const Table> find(std::string_view database, std::string_view name) const;
};

}  // namespace advisor::catalog
