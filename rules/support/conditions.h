#pragma once

#include <span>
#include <string>
#include <vector>

#include "lint/rewrite.h"

// Edits to the terms of WHERE and ON clauses.
namespace advisor::rules {

/// Whether an operator can be put after the expression without parentheses. Up to Hive 3, `IS NULL` binds tighter
/// than arithmetic.
bool is_atom(const syntax::Expr& expr);

/// The terms of an AND, or the condition itself if it is none.
std::span<const syntax::Expr> terms_of(const syntax::Expr& condition);

/// Takes some of the `terms_of` a condition out, or the whole clause if none is left. Returns them joined by AND.
std::string take_terms(lint::Rewrite& rewrite, const syntax::Expr& condition, source::Range clause,
                       const std::vector<const syntax::Expr*>& terms);

/// Puts `AND terms` after a condition.
void add_terms(lint::Rewrite& rewrite, const syntax::Expr& condition, const std::string& terms);

/// The same for the WHERE of a block that has a FROM; the clause is made if there is none.
void add_to_where(lint::Rewrite& rewrite, const syntax::Select& select, const std::string& terms);

}  // namespace advisor::rules
