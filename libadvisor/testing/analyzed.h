#pragma once

#include <memory>
#include <string>

#include "advisor/document.h"
#include "advisor/options.h"
#include "analysis/script.h"

namespace advisor::testing {

/// What a test's script runs against.
struct Setup {
  std::string ddl;         ///< A script elsewhere in the project.
  std::string statistics;  ///< DESC FORMATTED output.
  Options options;
};

/// Options for a version and an engine, with the client that is usual for it.
Options options_for(Release version, Engine engine);

/// An analysed script that owns all it refers to. Throws if the statistics are unusable.
class Analyzed {
 public:
  explicit Analyzed(std::string text, const Setup& setup = {});

  const analysis::Script& script() const { return script_; }
  const analysis::AnalyzedStatement& last() const { return script_.statements.back(); }

  /// The last statement's plan. Throws, with the reason, if it has none.
  const physical::Plan& plan() const;

 private:
  std::shared_ptr<const Document> document_;
  std::shared_ptr<const Options> options_;
  analysis::Script script_;
};

/// The state after the setup's DDL and statistics, without running the planner: for binding and lowering by hand.
catalog::Catalog catalog_of(const Setup& setup);

}  // namespace advisor::testing
