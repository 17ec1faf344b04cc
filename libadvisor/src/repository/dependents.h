#pragma once

#include <set>
#include <span>
#include <string>

#include "repository/repository.h"

namespace advisor::repository {

struct Dependents {
  std::set<std::string> tables;
  Files files;
};

/// The lasting tables that the files create or alter, with the views and tables that are made from those in turn, and
/// the other files that may use any of them.
Dependents dependents_of(const Repository& repository, std::span<const std::string> paths);

}  // namespace advisor::repository
