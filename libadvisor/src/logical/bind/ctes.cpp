#include "logical/bind/ctes.h"

#include "logical/bind/queries.h"

namespace advisor::logical::binding {

Ctes::Ctes(const syntax::With& with, const Context& context) : context_(context), enclosing_(context.ctes) {
  context.builder().charge(with.ctes.size());
  for (const syntax::Cte& cte : with.ctes) entries_.emplace(cte.name.text, Entry{&cte});
  if (!entries_.empty()) context_.ctes = this;
}

std::optional<Rows> Ctes::expand(const std::string& name) {
  const auto found = entries_.find(name);
  if (found == entries_.end() || found->second.expanding) {
    return enclosing_ != nullptr ? enclosing_->expand(name) : std::nullopt;
  }
  Entry& entry = found->second;
  entry.expanding = true;
  Rows rows = bind_query(*entry.cte->query, context_);
  entry.expanding = false;
  rename(rows, entry.cte->columns);
  return rows;
}

}  // namespace advisor::logical::binding
