#pragma once

#include <memory>
#include <string>
#include <variant>
#include <vector>

#include "syntax/ast_ddl.h"    // IWYU pragma: export
#include "syntax/ast_expr.h"   // IWYU pragma: export
#include "syntax/ast_query.h"  // IWYU pragma: export

namespace advisor::syntax {

struct Statement;

struct Explain {
  std::vector<std::string> options;            ///< Lower-cased keywords: "extended", "cbo".
  std::shared_ptr<const Statement> statement;  ///< Never null, and never another Explain.
};

struct Statement {
  std::variant<Administration, Query, Insert, Update, Delete, Merge, CreateTable, CreateView, AlterTable, Drop,
               Truncate, Load, Analyze, RepairTable, Use, CreateDatabase, CreateFunction, CreateMacro, Explain>
      node;
  Range range{};  ///< From the first token to the last, so without surrounding comments.
};

}  // namespace advisor::syntax
