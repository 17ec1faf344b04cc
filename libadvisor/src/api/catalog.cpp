#include "advisor/catalog.h"

#include <utility>

#include "api/catalog_state.h"
#include "api/guard.h"
#include "api/tables.h"

namespace advisor {
namespace {

std::vector<std::shared_ptr<const Document>> share(std::vector<Document>&& documents) {
  std::vector<std::shared_ptr<const Document>> shared;
  for (Document& document : documents) shared.push_back(std::make_shared<const Document>(std::move(document)));
  return shared;
}

}  // namespace

Catalog::Catalog(CatalogSources sources) noexcept {
  auto state = std::make_shared<State>();
  const auto failure = api::guarded([&] {
    state->project = catalog::Project({.schemas = share(std::move(sources.schema)),
                                       .descriptions = share(std::move(sources.statistics)),
                                       .facts = std::move(sources.facts),
                                       .variables = std::move(sources.variables),
                                       .database = std::move(sources.database),
                                       .settings = std::move(sources.settings),
                                       .target = sources.target});
    for (const auto& [path, message] : state->project.errors()) state->errors.push_back({path, message});
  });
  if (failure) state->errors.push_back({"", *failure});
  state_ = std::move(state);
}

std::vector<CatalogError> Catalog::errors() const noexcept { return state_->errors; }

std::vector<TableInfo> Catalog::tables() const noexcept {
  std::vector<TableInfo> tables;
  api::guarded([&] { tables = api::all_tables(state_->project); });
  return tables;
}

}  // namespace advisor
