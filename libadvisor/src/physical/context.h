#pragma once

#include "logical/estimate/estimate.h"
#include "logical/operator.h"
#include "settings/settings.h"

namespace advisor::physical {

/// What one statement is planned from.
struct Context {
  const logical::OperatorGraph& graph;
  const logical::Estimates& estimates;
  const settings::Settings& settings;
  bool materialization = false;  ///< The graph fills the temporary table of a CTE.
};

}  // namespace advisor::physical
