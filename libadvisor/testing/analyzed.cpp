#include "testing/analyzed.h"

#include <stdexcept>
#include <utility>

#include "repository/repository.h"

namespace advisor::testing {
namespace {

catalog::Project project_of(const Setup& setup) {
  repository::Sources ddl{.options = {.variables = setup.options.variables, .database = setup.options.database}};
  catalog::ProjectSources sources{.database = setup.options.database};
  if (!setup.ddl.empty()) ddl.scripts.push_back(std::make_shared<const Document>(Document{"schema.hql", setup.ddl}));
  if (!setup.statistics.empty()) {
    sources.descriptions.push_back(std::make_shared<const Document>(Document{"statistics.txt", setup.statistics}));
  }
  catalog::Project project = repository::Repository(std::move(ddl), std::move(sources)).project;
  if (!project.errors().empty()) throw std::invalid_argument(project.errors().front().message);
  return project;
}

}  // namespace

Options options_for(Release version, Engine engine) {
  Options options{.target = default_target(version)};
  options.target.engine = engine;
  return options;
}

Analyzed::Analyzed(std::string text, const Setup& setup)
    : document_(std::make_shared<const Document>(Document{"script.hql", std::move(text)})),
      options_(std::make_shared<const Options>(setup.options)),
      script_(analysis::analyze(
          *document_, *options_,
          analysis::initial_state(*options_, catalog::Catalog(project_of(setup), {}, document_->path)))) {}

const physical::Plan& Analyzed::plan() const {
  if (script_.statements.empty()) throw std::runtime_error("no plan: the script is empty");
  const analysis::AnalyzedStatement& statement = last();
  if (statement.plan) return *statement.plan;
  const std::string reason = statement.not_analyzed.value_or(statement.internal_error.value_or("it is not a query"));
  throw std::runtime_error("no plan: " + (statement.parse_error ? statement.parse_error->message : reason));
}

catalog::Catalog catalog_of(const Setup& setup) { return catalog::Catalog(project_of(setup), setup.options.database); }

}  // namespace advisor::testing
