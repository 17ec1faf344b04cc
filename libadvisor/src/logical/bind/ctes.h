#pragma once

#include <optional>
#include <string>
#include <unordered_map>

#include "logical/bind/context.h"
#include "logical/bind/rows.h"

namespace advisor::logical::binding {

/// One WITH clause. As in Hive, its CTEs see each other whatever their order.
class Ctes {
 public:
  Ctes(const syntax::With& with, const Context& context);
  Ctes(const Ctes&) = delete;
  Ctes& operator=(const Ctes&) = delete;

  /// The context that it was made with, in which the CTEs are now visible.
  const Context& context() const { return context_; }

  /// Binds a fresh copy of the CTE of this or an enclosing clause, if there is one. A CTE does not see itself.
  std::optional<Rows> expand(const syntax::TableRef& table, const Context& at);

 private:
  struct Entry {
    const syntax::Cte* cte;
    bool expanding = false;
  };

  Context context_;
  Ctes* enclosing_;
  bool met_inner_clause_ = false;  // In the CTE that is being expanded.
  std::unordered_map<std::string_view, Entry> entries_;
};

}  // namespace advisor::logical::binding
