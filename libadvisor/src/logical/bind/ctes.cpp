#include "logical/bind/ctes.h"

#include <utility>

#include "logical/bind/queries.h"
#include "logical/bind/validate/sources.h"

namespace advisor::logical::binding {

Ctes::Ctes(const syntax::With& with, const Context& context) : context_(context), enclosing_(context.ctes) {
  context.builder().charge(with.ctes.size());
  validate_with(with, context);
  for (const syntax::Cte& cte : with.ctes) entries_.emplace(cte.name.text, Entry{&cte});
  if (entries_.empty()) return;
  context_.ctes = this;
  if (enclosing_ != nullptr) enclosing_->met_inner_clause_ = true;
}

std::optional<Rows> Ctes::expand(const syntax::TableRef& table, const Context& at) {
  const auto found = entries_.find(table.table.name);
  if (found == entries_.end() || found->second.expanding) {
    auto rows = enclosing_ != nullptr ? enclosing_->expand(table, at) : std::nullopt;
    if (!rows && found != entries_.end()) refuse_recursion(table.table, context_);
    return rows;
  }
  Entry& entry = found->second;
  entry.expanding = true;
  Context inner = context_;
  inner.from_depth = at.from_depth + 1;
  bool& renamed = context_.binder->in_renamed_cte;
  const bool aliased = !table.alias.text.empty() && table.alias.text != table.table.name;
  const bool renamed_before = std::exchange(renamed, renamed || aliased || at.outer != nullptr);
  const bool met_before = std::exchange(met_inner_clause_, false);
  Rows rows = bind_query(*entry.cte->query, inner);
  if (std::exchange(met_inner_clause_, met_before)) validate_use_of_nesting_cte(*entry.cte, table, context_);
  renamed = renamed_before;
  entry.expanding = false;
  validate_cte(*entry.cte, rows, context_);
  rename(rows, entry.cte->columns);
  return rows;
}

}  // namespace advisor::logical::binding
