#pragma once

#include "catalog/table.h"
#include "syntax/ast.h"

namespace advisor::catalog {

/// Applies an action on the table's columns, storage or properties, and returns whether it is one.
/// Applying it twice does no harm, as the table may be known from after it ran.
bool alter_definition(Table& table, const syntax::alter::Action& action);

}  // namespace advisor::catalog
