#pragma once

#include "logical/bind/context.h"

namespace advisor::logical::binding {

/// The value and type of a null, boolean, number, string, typed string or placeholder.
Expr bind_literal(const syntax::Expr& expr, const Context& context);

}  // namespace advisor::logical::binding
