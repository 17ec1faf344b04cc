#include "logical/cbo/optimize.h"

#include <utility>

#include "logical/cbo/build.h"
#include "logical/cbo/set_operations.h"
#include "logical/cbo/subqueries.h"
#include "logical/predicate.h"
#include "logical/substitute.h"
#include "logical/traverse.h"

namespace advisor::logical {
namespace {

/// The rewrites that Hive needs even without its optimizer.
class PlainRewrite {
 public:
  explicit PlainRewrite(BoundQuery& query) : query_(query), shared_(query.shared_source) {}

  void run() {
    if (shared_) query_.shared_source = rewrite_own(shared_);
    for (Output& output : query_.outputs) output.rows = rewrite(output.rows);
  }

 private:
  RelationPtr rewrite(const RelationPtr& relation) {
    return relation == shared_ ? query_.shared_source : rewrite_own(relation);
  }

  RelationPtr rewrite_own(const RelationPtr& original) {
    RelationPtr relation = map_inputs(original, [&](const RelationPtr& input) { return rewrite(input); });
    bool has_subqueries = false;
    for_each_expr(*relation, [&](const ExprPtr& expr) { has_subqueries = has_subqueries || has_subquery(*expr); });
    if (!has_subqueries) return expand_set_operation(relation, query_.columns);
    return join_subqueries(with_exprs(relation, [&](const ExprPtr& expr) { return rewrite(expr); }), query_);
  }

  ExprPtr rewrite(const ExprPtr& expr) {
    return replace(expr, [&](const ExprPtr& part) -> ExprPtr {
      if (!part->subquery) return nullptr;
      auto result = std::make_shared<Expr>(*part);
      result->subquery = rewrite(part->subquery);
      for (ExprPtr& arg : result->args) arg = rewrite(arg);
      return result;
    });
  }

  BoundQuery& query_;
  RelationPtr shared_;
};

}  // namespace

BoundQuery optimize(BoundQuery query, const settings::Settings& /*settings*/) {
  PlainRewrite(query).run();
  return query;
}

}  // namespace advisor::logical
