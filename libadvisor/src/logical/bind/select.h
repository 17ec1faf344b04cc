#pragma once

#include "logical/bind/context.h"
#include "logical/bind/from.h"

namespace advisor::logical::binding {

Rows bind_select(const syntax::Select& select, const Context& context);

/// The same over a FROM that is bound already, as for one branch of a multi-insert.
Rows bind_select(const syntax::Select& select, Input input, const Context& context);

/// `SELECT * FROM rows`, with the given clauses.
Rows select_all(Rows rows, const syntax::Ordering& ordering, const Context& context);

}  // namespace advisor::logical::binding
