#pragma once

#include <span>
#include <vector>

#include "embedded/invocation.h"
#include "embedded/value.h"

namespace advisor::embedded {

/// The arguments of `hive` or `beeline`.
struct ClientArguments {
  Invocation invocation;
  std::vector<Value> queries;     ///< -e
  std::vector<Value> files;       ///< -f
  std::vector<Value> init_files;  ///< -i
};

ClientArguments read_client_arguments(std::span<const Value> words);

}  // namespace advisor::embedded
