#include "logical/doubts.h"

#include <fmt/core.h>

#include <algorithm>
#include <unordered_map>
#include <unordered_set>

#include "logical/traverse.h"

namespace advisor::logical {
namespace {

constexpr int kMostSteps = 5;

/// What a statement is made of. Relations are added from the scans upwards.
class Survey {
 public:
  int joins = 0;     ///< Subquery expressions included.
  int shuffles = 0;  ///< Aggregations, windows and sorts.

  void add(const Relation& relation) {
    for_each_expr(relation, [&](const ExprPtr& expr) {
      for_each_part(*expr, [&](const Expr& part) { joins += part.kind == ExprKind::Subquery ? 1 : 0; });
    });
    if (const auto* join = relation.as<Join>()) {
      ++joins;
      add_terms(join->condition);
    } else if (const auto* filter = relation.as<Filter>()) {
      add_terms(filter->predicate);
    } else if (const auto* project = relation.as<Project>()) {
      add_items(project->items);
    } else if (const auto* aggregate = relation.as<Aggregate>()) {
      add_items(aggregate->keys);
    }
    if (relation.is<Aggregate>() || relation.is<Window>() || relation.is<Sort>()) ++shuffles;
  }

  bool fixes_join_key() const {
    return std::ranges::any_of(equalities_, [&](const ExprPtr& term) {
      return std::ranges::any_of(term->args, [&](const ExprPtr& side) { return is_fixed(*side); });
    });
  }

  bool tests_fixed_column_again() const {
    return std::ranges::any_of(tests_,
                               [&](const auto& test) { return test.second > 1 && fixed_.contains(test.first); });
  }

 private:
  bool is_fixed(const Expr& expr) const {
    return expr.deterministic && expr.kind != ExprKind::Subquery &&
           std::ranges::all_of(columns_of(expr), [&](ColumnId column) { return fixed_.contains(column); });
  }

  void add_items(const std::vector<Assignment>& items) {
    for (const Assignment& item : items) {
      if (is_fixed(*item.expr)) fixed_.insert(item.column);
    }
  }

  void add_terms(const ExprPtr& predicate) {
    for (const ExprPtr& term : conjuncts(predicate)) {
      const std::vector<ColumnId> read = columns_of(*term);
      const bool compares = is_call(*term, "=");
      if (term->kind == ExprKind::Subquery || (compares && read.size() > 1)) equalities_.push_back(term);
      if (read.size() != 1) continue;
      ++tests_[read.front()];
      if (term->kind == ExprKind::Call && term->args.size() > 1 && term->args[0]->kind == ExprKind::Column &&
          (compares || term->name == "in" || term->name == "between") && is_constant(*term->args[1]) &&
          std::all_of(term->args.begin() + 1, term->args.end(),
                      [&](const ExprPtr& value) { return same(*value, *term->args[1]); })) {
        fixed_.insert(read.front());
      }
    }
  }

  std::unordered_set<ColumnId> fixed_;
  std::unordered_map<ColumnId, int> tests_;
  std::vector<ExprPtr> equalities_;
};

}  // namespace

std::vector<std::string> doubts(const BoundQuery& written) {
  std::vector<const Relation*> relations;
  for_each_relation(written, [&](const Relation& relation) { relations.push_back(&relation); });
  Survey survey;
  std::for_each(relations.rbegin(), relations.rend(), [&](const Relation* relation) { survey.add(*relation); });

  std::vector<std::string> reasons;
  if (const int steps = survey.joins + survey.shuffles; steps > kMostSteps) {
    reasons.push_back(
        fmt::format("With {} joins, groupings and sorts, a small difference in one estimate can change how Hive orders "
                    "or merges them.",
                    steps));
  }
  if (survey.joins > 1 && survey.fixes_join_key()) {
    reasons.emplace_back(
        "A join key can take only one value, and Hive may carry that constant through more or fewer of the joins.");
  }
  if (survey.shuffles > 1 && survey.tests_fixed_column_again()) {
    reasons.emplace_back(
        "A column with a fixed value is tested again, and Hive may or may not work out the answer beforehand.");
  }
  return reasons;
}

}  // namespace advisor::logical
