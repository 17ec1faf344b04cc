#pragma once

#include <memory>
#include <span>

#include "logical/bind/context.h"
#include "logical/bind/scope.h"

namespace advisor::logical::binding {

/// The rows of a FROM clause and the names that it brings into scope.
struct Input {
  Draft relation;
  std::shared_ptr<Scope> scope;
};

Input input_of(std::string alias, Rows rows, Builder& builder);

/// The one row that a SELECT without FROM reads.
Input dummy_input(Builder& builder);

Input bind_table_ref(const syntax::TableRef& table, const Context& context);
Input bind_from(const syntax::From& from, std::span<const syntax::Hint> hints, const Context& context);
void add_lateral_views(Input& input, std::span<const syntax::LateralView> views, const Context& context);

/// Applies a table function. Without `names`, its columns have those that the function gives them.
Rows generate(const Draft& input, Generate node, std::span<const syntax::Name> names, source::Range range,
              Builder& builder);

}  // namespace advisor::logical::binding
