#pragma once

#include <span>
#include <vector>

#include "logical/bind/context.h"
#include "logical/substitute.h"

namespace advisor::logical::binding {

/// The keys of a window or of a partitioned table function. `named` are the windows that it may refer to.
WindowCall bind_window_keys(const syntax::Window& window, std::span<const syntax::NamedWindow> named,
                            const Context& context);

/// The window functions of one query block, gathered while its clauses are bound.
class Windows {
 public:
  explicit Windows(std::span<const syntax::NamedWindow> named) : named_(named) {}

  /// The column that holds the result of a call with OVER. Equal calls share one.
  ExprPtr add_call(const syntax::Expr& call, std::vector<ExprPtr> args, const Context& context);

  const std::vector<WindowCall>& calls() const { return calls_; }

 private:
  std::span<const syntax::NamedWindow> named_;
  std::vector<WindowCall> calls_;
  ExprMap<ColumnId> columns_;
};

}  // namespace advisor::logical::binding
