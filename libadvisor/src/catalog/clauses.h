#pragma once

#include "catalog/table.h"
#include "syntax/ast.h"

// The clauses that CREATE and ALTER share.
namespace advisor::catalog {

Column to_column(const syntax::ColumnDefinition& definition);

void apply_clause(const syntax::Constraint& constraint, Table& table);
void apply_clause(const syntax::Bucketing& bucketing, Table& table);
void apply_clause(const syntax::Skew& skew, Table& table);
void apply_clause(const syntax::RowFormat& format, Table& table);
void apply_clause(const syntax::Storage& storage, Table& table);

}  // namespace advisor::catalog
