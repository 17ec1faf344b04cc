#pragma once

#include <string>
#include <vector>

#include "advisor/plan.h"

namespace advisor::report {

struct Fact {
  std::string subject;  ///< May be empty.
  std::string text;
};

struct FactSection {
  std::string title;
  std::vector<Fact> facts;
};

/// What a plan's picture does not show, in plain words: overlap, joins, files and guesses. No section is empty.
std::vector<FactSection> plan_facts(const StatementPlan& plan);

/// "shop.sales with shop.items"
std::string join_subject(const JoinPlan& join);

/// The most cluster jobs that run, counting the choices of a conditional stage as one.
std::int64_t count_jobs(const StatementPlan& plan);

}  // namespace advisor::report
