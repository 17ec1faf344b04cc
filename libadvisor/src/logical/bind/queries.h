#pragma once

#include <span>

#include "logical/bind/context.h"
#include "logical/bind/rows.h"

namespace advisor::logical::binding {

/// The result has at least one field, and its relation puts out exactly its fields.
Rows bind_query(const syntax::Query& query, const Context& context);

/// Gives the first fields other names, as in `t (a, b)`. Those of an unknown table come into being.
void rename(Rows& rows, std::span<const std::string> names);
void rename(Rows& rows, std::span<const syntax::Name> names);

}  // namespace advisor::logical::binding
