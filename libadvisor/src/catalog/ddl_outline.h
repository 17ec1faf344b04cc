#pragma once

#include <functional>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "advisor/options.h"
#include "catalog/ddl_head.h"
#include "settings/settings.h"
#include "source/range.h"

namespace advisor::catalog {

/// A CREATE, ALTER or DROP, not yet parsed, with what the statements before it had set.
struct DdlStatement {
  DdlHead::Verb verb = DdlHead::Verb::Create;
  bool temporary = false;
  bool conditional = false;
  std::string object;      ///< "db.table"
  std::string renamed_to;  ///< Likewise, or empty.
  std::string text;        ///< With variables expanded.
  source::Range range;     ///< In the file.
  std::string database;
  settings::Settings settings;
};

/// A file's statements in order, by the table that they are about. A rename stands under both names.
using DdlOutline = std::map<std::string, std::vector<DdlStatement>, std::less<>>;

/// Follows USE and SET. A table whose own name holds an unknown variable is left out: it may differ in every run.
DdlOutline outline_ddl(std::string_view file, const Options& options);

}  // namespace advisor::catalog
