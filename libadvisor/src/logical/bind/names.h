#pragma once

#include "logical/bind/context.h"

namespace advisor::logical::binding {

/// What a column's name stands for: a select alias, a column of this query block or an enclosing one, or a struct's
/// field. A name that stands for nothing is reported, and becomes a placeholder so that the statement is still planned.
ExprPtr bind_name(const syntax::Expr& name, const Context& context);
ExprPtr bind_column(const syntax::Name& name, const Context& context);

/// `value.name`
ExprPtr bind_field(ExprPtr value, const std::string& name, source::Range range);

}  // namespace advisor::logical::binding
