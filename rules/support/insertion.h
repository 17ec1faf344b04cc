#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "lint/context.h"

namespace advisor::rules {

/// The columns that one select list, or one row of VALUES, gives.
struct SelectList {
  std::vector<std::string> names;  ///< Empty for an expression without an alias.
  source::Range range;
  const syntax::Select* select = nullptr;  ///< Null for VALUES.
  bool spelled = false;                    ///< Each name is one item of `select`, so no `*` stands for several.
};

/// The list of a block in which each item is known to be one column.
std::optional<SelectList> spelled_list(const syntax::Select& select);

/// The blocks that a query's set operations combine, in order; null for VALUES.
std::vector<const syntax::Select*> blocks_of(const syntax::Query& query);

/// One INSERT into a table, with what is known of both of its ends.
struct Insertion {
  const syntax::InsertBranch* branch = nullptr;
  const logical::Output* output = nullptr;      ///< Null if the statement is not bound.
  std::shared_ptr<const catalog::Table> table;  ///< Null if it is unknown.
  std::vector<std::string> static_keys;
  std::vector<std::string> dynamic_keys;  ///< In the order in which they take the last columns.
  bool keys_fit = true;                   ///< The PARTITION clause names the table's keys, as far as they are known.
  std::optional<std::vector<std::string>> columns;  ///< Where each selected column goes.
  std::vector<SelectList> lists;                    ///< One for each branch of a union, as far as they are known.

  /// The table is known, and the bound rows have one column for each of `columns`.
  bool fits() const;
  /// The item that gives a column, or the whole destination if no single item does.
  source::Range range_of(std::size_t position) const;
};

std::vector<Insertion> insertions(const lint::Context& context);

}  // namespace advisor::rules
