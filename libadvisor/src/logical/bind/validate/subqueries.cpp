#include <fmt/core.h>

#include <algorithm>
#include <optional>
#include <unordered_set>
#include <utility>

#include "logical/bind/scope.h"
#include "logical/bind/validate/query_block.h"
#include "logical/bind/validate/strict.h"
#include "logical/bind/validate/terms.h"
#include "logical/bind/validate/traits.h"
#include "syntax/lexer.h"
#include "syntax/walk.h"

namespace advisor::logical::binding {
namespace {

using Subquery = syntax::Expr;

void add_aliases(const syntax::From& from, std::unordered_set<std::string_view>& aliases) {
  const auto add = [&](const syntax::TableRef& table) {
    aliases.insert(table.alias.text.empty() ? table.table.name : table.alias.text);
    for (const syntax::LateralView& view : table.lateral_views) aliases.insert(view.alias.text);
    if (table.nested) add_aliases(*table.nested, aliases);
  };
  add(from.first);
  for (const syntax::Join& join : from.joins) add(join.right);
}

/// Nothing for a name with a table's alias, and where the tables are not known well enough.
std::optional<bool> is_bare_outer(const syntax::Expr& part, const Context& context) {
  const auto found = context.binder->reads_outer.find(&part);
  return found != context.binder->reads_outer.end() ? std::optional(found->second) : std::nullopt;
}

/// Inside a subquery, a derived table or a branch of a set operation does not see the enclosing query.
void check_blindness(const syntax::Query& query, const Context& context) {
  for (const syntax::QueryTerm& term : query.terms) {
    const auto* select = std::get_if<syntax::Select>(&term.body);
    if (select == nullptr || !select->from || context.scope == nullptr) continue;
    std::unordered_set<std::string_view> own;
    add_aliases(*select->from, own);
    const auto refuses = [&](const syntax::Expr& part) {
      const bool outer = is_column(part) && !own.contains(part.qualifier) && context.scope->has_table(part.qualifier);
      if (!outer && is_bare_outer(part, context) != true) return false;
      context.refuse(
          {Refusal::Kind::Unsupported, part.range,
           fmt::format("{} belongs to the enclosing query, which only a subquery's own WHERE can read.", label(part)),
           "Move the condition there, or write the subquery as a join.", 10004});
      return true;
    };
    if (select->where) syntax::contains(select->where->expr, refuses);
    for (const syntax::SelectItem& item : select->items) syntax::contains(item.expr, refuses);
  }
}

/// What Hive asks of a subquery's own block before it turns it into a join (QBSubQuery).
class SubqueryCheck {
 public:
  SubqueryCheck(const Subquery& subquery, bool negated, const syntax::Select& select, const Context& context)
      : subquery_(subquery), negated_(negated), select_(select), context_(context), version_(context.query_release()) {
    if (select.from) add_aliases(*select.from, aliases_);
  }

  void run(Clause clause) const {
    const bool exists = subquery_.kind == syntax::ExprKind::Exists;
    const bool correlated = select_.where && reads_outer(select_.where->expr);
    if (select_.where && holds_subquery(select_.where->expr)) {
      context_.refuse_unless_rewritten(unsupported(subquery_.range, "One subquery is nested in another."));
    }
    if (exists && (!select_.where || is_own(select_.where->expr)) &&
        !(negated_ && traits::kTakesAnyNotExists.has(version_))) {
      context_.refuse_unless_optimized(
          {Refusal::Kind::Unsupported, subquery_.range, "The WHERE of this EXISTS does not read the enclosing query.",
           "Compare a column of each there, or join with a subquery that counts the rows.", 10250},
          traits::kTakesAnyExists);
    }
    if (exists && select_.ordering.limit && select_.ordering.limit->offset > 0 && correlated &&
        traits::kRefusesOffsetInExists.has(version_)) {
      context_.refuse({.kind = Refusal::Kind::Unsupported,
                       .range = select_.ordering.limit->range,
                       .message = "A correlated EXISTS skips rows.",
                       .help = "Count the rows in a subquery, and join that.",
                       .code = 10424,
                       .certain = false});
    }
    if (exists && correlated && !traits::kTakesAnyExists.has(version_) && !has_joining_term()) {
      context_.refuse({Refusal::Kind::Unsupported, select_.where->range,
                       "This EXISTS is not tied to the enclosing query by an equality of its own.",
                       "Add one, outside any OR, or write a join.", 10250});
    }
    check_reach();
    if (select_.from) check_from(*select_.from);
    if (clause == Clause::Where && select_.where && select_.from && select_.from->joins.empty()) check_shared_alias();
    if (!correlated) return check_product();
    check_correlation();
    if (traits::kCorrelatesFreely.has(version_) && !traits::kCorrelatesValuesFreely.has(version_))
      check_value_correlation();
    if (exists && traits::kExistsTakesAnySelectList.has(version_)) return;
    for (const syntax::SelectItem& item : select_.items) {
      if (find_call(item.expr, CallRole::Window, context_) != nullptr) {
        context_.refuse(unsupported(item.range, "A correlated subquery selects a window function."));
      } else if (exists && !select_.group_by && find_call(item.expr, CallRole::Aggregate, context_) != nullptr) {
        context_.refuse({Refusal::Kind::Unsupported, item.range,
                         "A correlated EXISTS aggregates without GROUP BY, so it always has a row.",
                         "Select a constant, such as 1.", 10250});
      }
    }
  }

 private:
  static Refusal unsupported(source::Range range, std::string message) {
    return {Refusal::Kind::Unsupported, range, std::move(message), "Write it as a join.", 10249};
  }

  static bool is_equality(const syntax::Expr& term) {
    return term.kind == syntax::ExprKind::Comparison &&
           (term.op == syntax::Operator::Equal || term.op == syntax::Operator::NullSafeEqual);
  }

  bool is_outer(const syntax::Expr& part) const {
    return is_column(part) && !aliases_.contains(part.qualifier) && context_.scope != nullptr &&
           !part.qualifier.empty() && context_.scope->has_table(part.qualifier);
  }
  bool reads_outer(const syntax::Expr& expr) const {
    return syntax::contains(expr, [&](const syntax::Expr& part) { return is_outer(part); });
  }
  bool reads_inner(const syntax::Expr& expr) const {
    return syntax::contains(expr, [&](const syntax::Expr& part) { return is_column(part) && !is_outer(part); });
  }
  bool has_joining_term() const {
    return std::ranges::any_of(and_terms(select_.where->expr), [&](const syntax::Expr* term) {
      return (is_equality(*term) && !is_own(*term) && reads_inner(*term)) || has_variable(*term);
    });
  }
  /// Whether every column is certain to be the subquery's own.
  bool is_own(const syntax::Expr& expr) const {
    return !has_variable(expr) && !syntax::contains(expr, [&](const syntax::Expr& part) {
      if (!is_column(part)) return part.subquery() != nullptr;
      if (const auto outer = is_bare_outer(part, context_)) return *outer;
      const bool shared = context_.scope != nullptr && context_.scope->has_table(part.qualifier);
      return part.qualifier.empty() || shared || !aliases_.contains(part.qualifier);
    });
  }

  /// Only WHERE sees the enclosing query, and it sees none beyond that.
  void check_reach() const {
    const auto refuse = [&](const syntax::Expr& column, std::string_view where) {
      context_.refuse({Refusal::Kind::Unsupported, column.range, fmt::format("{} belongs to {}.", label(column), where),
                       "Write the subquery as a join.", 10004});
      return true;
    };
    for (const syntax::SelectItem& item : select_.items) {
      syntax::contains(item.expr, [&](const syntax::Expr& part) {
        return (is_outer(part) || is_bare_outer(part, context_) == true) &&
               refuse(part, "the enclosing query, which only a subquery's WHERE can read");
      });
    }
    if (select_.from) {
      const auto check_table = [&](const syntax::TableRef& table) {
        if (table.query) check_blindness(*table.query, context_);
      };
      check_table(select_.from->first);
      for (const syntax::Join& join : select_.from->joins) check_table(join.right);
    }
    const Scope* distant = context_.outer != nullptr ? context_.outer->scope : nullptr;
    if (distant == nullptr || !select_.where) return;
    syntax::contains(select_.where->expr, [&](const syntax::Expr& part) {
      return is_column(part) && !aliases_.contains(part.qualifier) && !is_outer(part) &&
             distant->has_table(part.qualifier) && refuse(part, "a query two levels up, which a subquery cannot read");
    });
  }

  void check_from(const syntax::From& from) const {
    if (!from.first.lateral_views.empty() && from.joins.empty()) {
      context_.refuse_unless_optimized({Refusal::Kind::Unsupported, from.first.lateral_views.front().range,
                                        "The subquery's table has a lateral view.",
                                        "Put the table and its lateral view in a further subquery, in FROM."},
                                       traits::kTakesAnyFromInSubqueries);
    }
    if (std::ranges::any_of(aliases_, syntax::has_placeholder)) return;
    const auto refuses = [&](const syntax::Expr& part) {
      if (!is_outer(part)) return false;
      context_.refuse_unless_optimized(
          {Refusal::Kind::Unsupported, part.range,
           fmt::format("{} belongs to the enclosing query, and is read in the subquery's ON.", label(part)),
           "Move the condition to the subquery's WHERE.", 10009},
          traits::kTakesAnyFromInSubqueries);
      return true;
    };
    for (const syntax::Join& join : from.joins) {
      if (join.on) syntax::contains(*join.on, refuses);
    }
  }

  /// Without the optimizer, a column that both queries have under one alias is taken for the enclosing one's.
  void check_shared_alias() const {
    const syntax::TableRef& table = select_.from->first;
    const std::string& alias = table.alias.text.empty() ? table.table.name : table.alias.text;
    if (context_.scope == nullptr || !context_.scope->has_table(alias) || syntax::has_placeholder(alias)) return;
    const auto has_alias = [&](const syntax::Expr& part) {
      return is_column(part) && context_.scope->has_column({alias, part.text}) &&
             (part.qualifier == alias || (part.qualifier.empty() && traits::kQualifiesNamesOfSubqueries.has(version_)));
    };
    const auto lacks_alias = [&](const syntax::Expr& part) { return is_column(part) && !has_alias(part); };
    for (const syntax::Expr* term : and_terms(select_.where->expr)) {
      if (has_variable(*term) || !syntax::contains(*term, has_alias) || syntax::contains(*term, lacks_alias)) continue;
      return context_.refuse_unless_rewritten(
          {Refusal::Kind::Unsupported, term->range,
           fmt::format("The subquery filters a table that it calls {}, as the enclosing query does.", label(alias)),
           "Give the subquery's table an alias of its own.", 10249});
    }
  }

  void check_product() const {
    const auto strict = strict_check("hive.strict.checks.cartesian.product", context_.settings());
    if (!strict || !traits::kChecksSubqueryProducts.has(version_) ||
        (subquery_.kind != syntax::ExprKind::Subquery && !negated_))
      return;
    const auto may_correlate = [](const syntax::Expr* term) { return term->kind == syntax::ExprKind::Placeholder; };
    if (select_.where && std::ranges::any_of(and_terms(select_.where->expr), may_correlate)) return;
    context_.refuse(
        {.kind = Refusal::Kind::Unsupported,
         .range = subquery_.range,
         .message = "Hive pairs every row with the result of this subquery, and counts that as a cartesian product.",
         .help = negated_ ? "Use NOT EXISTS, or turn the check off." : "Turn the check off for this statement.",
         .setting = strict,
         .certain = !select_.where || is_own(select_.where->expr)});
  }

  void check_correlation() const {
    for (const syntax::Expr* term : and_terms(select_.where->expr)) {
      if (!reads_outer(*term) || has_variable(*term)) continue;
      const bool equality = term->kind == syntax::ExprKind::Comparison && term->op == syntax::Operator::Equal;
      if (equality && reads_outer(term->children[0]) != reads_outer(term->children[1]) &&
          std::ranges::all_of(term->children, [](const auto& side) { return syntax::contains(side, is_column); })) {
        continue;
      }
      Refusal refusal =
          unsupported(term->range, "The subquery reads the enclosing query in more than an equality of columns.");
      const bool compares = term->kind != syntax::ExprKind::Or && reads_inner(*term);
      if (!traits::kCorrelatesFreely.has(version_)) {
        context_.refuse(std::move(refusal));
      } else if (subquery_.kind != syntax::ExprKind::Subquery &&
                 !(compares && traits::kCorrelatesValuesFreely.has(version_))) {
        context_.refuse_unless_optimized(std::move(refusal));
      }
    }
  }

  void check_value_correlation() const {
    const bool aggregates = subquery_.kind == syntax::ExprKind::InSubquery && !select_.group_by &&
                            find_call(select_.items.front().expr, CallRole::Aggregate, context_) != nullptr;
    if (subquery_.kind != syntax::ExprKind::Subquery && !aggregates) return;
    for (const syntax::Expr* term : and_terms(select_.where->expr)) {
      if (term->kind != syntax::ExprKind::Comparison || is_equality(*term) || has_variable(*term) ||
          !reads_outer(*term) || !reads_inner(*term)) {
        continue;
      }
      context_.refuse({Refusal::Kind::Unsupported, term->range,
                       "A subquery that gives one value is correlated by more than an equality.",
                       "Write it as a join."});
    }
  }

  const Subquery& subquery_;
  bool negated_;
  const syntax::Select& select_;
  const Context& context_;
  Release version_;
  std::unordered_set<std::string_view> aliases_;
};

/// Whether the optimizer takes a subquery in the clause.
bool takes_subqueries(Clause clause, Release version) {
  switch (clause) {
    case Clause::Select:
    case Clause::Set:
      return traits::kSelectsSubqueries.has(version);
    case Clause::On:
    case Clause::GroupBy:
    case Clause::OrderBy:
    case Clause::LateralView:
    case Clause::Values:
      return false;
    default:
      return true;
  }
}

}  // namespace

void validate_subqueries(const syntax::Expr& expr, Clause clause, const Context& context) {
  if (!holds_subquery(expr)) return;
  const bool filters = clause == Clause::Where || clause == Clause::Having;
  std::vector<const syntax::Expr*> terms = and_terms(expr);
  std::unordered_set<const syntax::Expr*> negated;
  for (const syntax::Expr*& term : terms) {
    if (term->kind == syntax::ExprKind::Not) negated.insert(&term->children.front());
    while (term->kind == syntax::ExprKind::Not) term = &term->children.front();
  }
  bool first = true;
  syntax::contains(expr, [&](const Subquery& part) {
    if (part.subquery() == nullptr) return false;
    Refusal refusal{Refusal::Kind::Unsupported, part.range, "", "Join the subquery in FROM.", 10249};
    const Release version = context.query_release();
    const bool whole_item = clause == Clause::Select && &part == &expr && part.kind == syntax::ExprKind::Subquery;
    if (!takes_subqueries(clause, version) && !(whole_item && traits::kSelectsScalarSubqueries.has(version))) {
      refusal.message = "A subquery cannot stand in this clause.";
      context.refuse(std::move(refusal));
      return false;
    }
    const bool tests = part.kind == syntax::ExprKind::InSubquery || part.kind == syntax::ExprKind::Exists;
    if (!filters) {
      refusal.message = "A subquery stands outside WHERE and HAVING.";
    } else if (!tests) {
      refusal.message = "A subquery is used as a value.";
    } else if (std::ranges::count(terms, &part) == 0) {
      refusal.message = "A subquery stands inside OR or another expression.";
    } else if (!std::exchange(first, false)) {
      refusal.message = "The condition has a second subquery.";
    }
    if (part.kind == syntax::ExprKind::Quantified &&
        part.op == (part.all ? syntax::Operator::Equal : syntax::Operator::NotEqual)) {
      context.refuse({Refusal::Kind::Unsupported, part.range, "`= ALL` and `<> ANY` are not supported.",
                      "Use EXISTS or NOT EXISTS, with `<>` in its WHERE.", 10250});
    }
    if (part.kind == syntax::ExprKind::InSubquery && holds_subquery(part.children.front())) {
      context.refuse({Refusal::Kind::Unsupported, part.children.front().range,
                      "A subquery stands before IN and a subquery.", "Join the first in FROM.", 10249});
    }
    if (!refusal.message.empty()) context.refuse_unless_rewritten(std::move(refusal));
    if (part.subquery()->terms.size() > 1) check_blindness(*part.subquery(), context);
    if (const syntax::Select* select = part.subquery()->single_select())
      SubqueryCheck(part, part.negated != negated.contains(&part), *select, context).run(clause);
    return false;
  });
}

}  // namespace advisor::logical::binding
