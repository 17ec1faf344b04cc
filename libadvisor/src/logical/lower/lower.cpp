#include "logical/lower/lower.h"

#include "logical/lower/lowering.h"
#include "logical/passes/passes.h"

namespace advisor::logical {

OperatorGraph lower(const BoundQuery& query, const settings::Settings& settings) {
  OperatorGraph graph = Lowering(query, settings).run();
  run_passes(graph, settings);
  return graph;
}

}  // namespace advisor::logical
