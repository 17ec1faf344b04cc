#pragma once

#include "catalog/table.h"
#include "syntax/ast.h"

namespace advisor::analysis {

/// Applies an action that changes a table's columns, storage or properties. Returns false for any other action.
bool alter_definition(catalog::Table& table, const syntax::alter::Action& action);

}  // namespace advisor::analysis
