#pragma once

#include <memory>
#include <string>

#include "logical/bind/context.h"
#include "logical/bind/rows.h"

namespace advisor::logical::binding {

/// A name in the catalog.
struct NamedTable {
  std::string name;                             ///< "db.table"
  std::shared_ptr<const catalog::Table> table;  ///< Null if it is unknown.
};

NamedTable find_table(const syntax::TableName& name, const Context& context);

/// Its columns, then its partition keys.
Rows scan_table(const NamedTable& table, const std::string& alias, source::Range range, Builder& builder);

/// A table, view or CTE in FROM.
Rows bind_table(const syntax::TableRef& table, const Context& context);

}  // namespace advisor::logical::binding
