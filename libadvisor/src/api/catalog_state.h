#pragma once

#include <vector>

#include "advisor/catalog.h"
#include "catalog/project.h"

struct advisor::Catalog::State {
  catalog::Project project;
  std::vector<CatalogError> errors;
};
