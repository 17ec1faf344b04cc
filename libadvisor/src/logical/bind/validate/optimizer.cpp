#include "logical/bind/validate/optimizer.h"

#include <fmt/core.h>

#include <algorithm>
#include <iterator>
#include <string_view>
#include <utility>

#include "logical/bind/context.h"
#include "logical/bind/validate/traits.h"
#include "logical/cbo/eligibility.h"
#include "logical/cbo/failures.h"

namespace advisor::logical::binding {
namespace {

/// What keeps the optimizer from the statement; empty if that is less plain than one clause.
std::string_view obstacle_in(const BoundQuery& query, Release version) {
  const Relation* relation = first_obstacle(query, version);
  if (relation == nullptr) {
    const auto changes = [](const Output& output) { return output.destination.mode >= WriteMode::Update; };
    return !query.shared_source && std::ranges::any_of(query.outputs, changes) ? "UPDATE or DELETE" : "";
  }
  if (const auto* sort = relation->as<Sort>())
    return sort->distribute.empty() ? "SORT BY" : "DISTRIBUTE BY or CLUSTER BY";
  if (relation->is<Generate>()) return "such a lateral view";
  if (relation->is<Scan>()) return "TABLESAMPLE";
  if (relation->is<Transform>()) return "TRANSFORM";
  return relation->is<Window>() ? "a partitioned table function" : "a SELECT without FROM";
}

}  // namespace

void Context::refuse_unless_optimized(Refusal refusal, Versions releases) const {
  if (!releases.has(settings().version())) return refuse(std::move(refusal));
  if (binder->in_insert_branch) {
    refusal.message += " That needs the cost-based optimizer, which takes only the FROM of a multi-insert.";
    return refuse(std::move(refusal));
  }
  if (!in_view && !binder->in_unread_clause && !refusal.range.empty())
    binder->unless_optimized.push_back(std::move(refusal));
}

void Context::refuse_unless_rewritten(Refusal refusal, Versions releases) const {
  if (query_release() == settings().version()) return refuse_unless_optimized(std::move(refusal), releases);
  refusal.certain = !releases.has(query_release()) || !settings().flag("hive.cbo.enable");
  refuse(std::move(refusal));
}

void Context::refuse_if_optimized(Refusal refusal) const {
  if (!in_view && !binder->in_unread_clause && !binder->in_insert_branch)
    binder->if_optimized.push_back(std::move(refusal));
}

void settle_optimizer_refusals(BoundQuery& query, Binder& binder) {
  std::vector<Refusal>& refusals = binder.unless_optimized;
  const settings::Settings& settings = binder.settings;
  const std::optional<OptimizerFailure> failure = find_optimizer_failure(query, settings);
  if (failure && !failure->range.empty() && is_optimized(query, settings)) {
    query.refusals.push_back({.kind = Refusal::Kind::Unsupported,
                              .range = failure->range,
                              .message = fmt::format("The cost-based optimizer fails on {}.", failure->cause),
                              .help = std::string(failure->help),
                              .setting = kFallbackStrategy});
  }
  if (!binder.if_optimized.empty() && binder.optimizer_fails_on.empty() && is_optimized(query, settings))
    std::ranges::move(binder.if_optimized, std::back_inserter(query.refusals));
  if (refusals.empty()) return;
  const Release version = settings.version();
  const bool optimized = is_optimized(query, settings);
  const bool fickle = traits::kOptimizerNeedsStatistics.has(version);
  if (optimized && !fickle && binder.optimizer_fails_on.empty()) return;
  const std::string_view obstacle = obstacle_in(query, version);
  for (Refusal& refusal : refusals) {
    if (fickle && settings.flag("hive.cbo.enable")) {
      refusal.certain = !optimized;
    } else if (optimized) {
      refusal.message +=
          fmt::format(" That needs the cost-based optimizer, which fails on {}.", binder.optimizer_fails_on);
      refusal.certain = false;
    } else if (!settings.flag("hive.cbo.enable")) {
      refusal.message += " That needs the cost-based optimizer.";
      refusal.setting = settings::Key("hive.cbo.enable");
    } else if (!obstacle.empty()) {
      refusal.message +=
          fmt::format(" That needs the cost-based optimizer, which takes no statement with {}.", obstacle);
    } else if (failure) {
      refusal.message += fmt::format(" That needs the cost-based optimizer, which fails on {}.", failure->cause);
    } else {
      refusal.message += " That needs the cost-based optimizer, which is unlikely to take this statement.";
      refusal.certain = false;
    }
    query.refusals.push_back(std::move(refusal));
  }
}

}  // namespace advisor::logical::binding
