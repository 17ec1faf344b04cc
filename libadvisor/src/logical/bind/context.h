#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <unordered_map>
#include <utility>
#include <vector>

#include "catalog/catalog.h"
#include "logical/bind/builder.h"
#include "settings/settings.h"
#include "source/distributions.h"
#include "source/versions.h"
#include "syntax/ast.h"

namespace advisor::logical::binding {

class Ctes;
class Grouping;
class Scope;
class Windows;

/// What all parts of one statement share.
struct Binder {
  const catalog::Catalog& catalog;
  const settings::Settings& settings;
  Builder builder{settings.version()};
  std::vector<std::string> open_views;  ///< Those that are being expanded, outermost first.
  std::unordered_map<std::string, std::shared_ptr<const syntax::Statement>> parsed_views;

  std::vector<Refusal> unless_optimized;  ///< They hold if Hive does not use its optimizer for the statement.
  std::vector<Refusal> if_optimized;      ///< They hold if it does.
  /// In subqueries, for each name without a table's alias that is certain to resolve: whether it does so outside.
  std::unordered_map<const syntax::Expr*, bool> reads_outer;
  std::string_view optimizer_fails_on;  ///< What makes the optimizer give up after it has taken the statement.
  bool needs_no_names = false;          ///< The rows go to the client by position, so their names may repeat.
  bool defines_view = false;
  bool in_renamed_cte = false;    ///< It is read under an alias, or by a subquery expression, which Hive gives one.
  bool in_insert_branch = false;  ///< Of a multi-insert, whose branches the optimizer never sees.
  bool in_unread_clause = false;  ///< Hive drops the clause that is being bound, so nothing in it is refused.
};

/// The values of a select list, by the names that it gives them.
using Aliases = std::unordered_map<std::string, ExprPtr>;

/// What names mean at one place in a statement. Each pointer but the first is null where there is no such thing.
struct Context {
  Binder* binder = nullptr;
  std::string_view database;  ///< Of unqualified tables; empty for the current one.
  bool in_view = false;
  std::string* missing_in_view = nullptr;  ///< Gets the name of a column that the view does not find.
  Ctes* ctes = nullptr;
  const Context* outer = nullptr;  ///< Where the subquery that this is part of stands.
  int from_depth = 0;  ///< How many subqueries in FROM, or CTEs, the place is in. A branch of a union is in one.
  Scope* scope = nullptr;
  const Aliases* aliases = nullptr;
  Grouping* grouping = nullptr;  ///< Collects aggregate calls, in the clauses that may have them.
  Windows* windows = nullptr;
  const syntax::GroupBy* group_by = nullptr;  ///< In the clauses that read its keys.

  Builder& builder() const { return binder->builder; }
  const settings::Settings& settings() const { return binder->settings; }

  Release query_release() const { return advisor::query_release(settings().target()); }

  /// A view's text is not the statement's, so nothing in it has a range.
  source::Range at(source::Range range) const { return in_view ? source::Range{} : range; }

  /// Notes that Hive refuses the statement, and lets binding go on. Give the faulty value an unknown type, so that
  /// nothing else is refused for its sake. A view was accepted when it was made, so nothing in its text is refused.
  void refuse(Refusal refusal) const {
    if (!in_view && !binder->in_unread_clause) builder().refuse(std::move(refusal));
  }
  /// The same, for what only the cost-based optimizer takes, and only that of some `releases`.
  void refuse_unless_optimized(Refusal refusal, Versions releases = kAlways) const;
  /// The same, for a join condition or a subquery, which go by `query_release`.
  void refuse_unless_rewritten(Refusal refusal, Versions releases = kAlways) const;
  /// The same, for what only the optimizer fails on.
  void refuse_if_optimized(Refusal refusal) const;

  /// For a clause that sees the columns of `tables`, and has no aliases, aggregates or windows.
  Context over(Scope* tables) const {
    return {binder, database, in_view, missing_in_view, ctes, outer, from_depth, tables};
  }
};

}  // namespace advisor::logical::binding
