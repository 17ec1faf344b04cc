#pragma once

#include <cstddef>
#include <functional>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "analysis/script.h"
#include "catalog/ddl_head.h"
#include "repository/sessions.h"

namespace advisor::repository {

/// A statement that makes, changes, fills or drops a table, not yet parsed.
struct DdlStatement {
  enum class Verb : std::uint8_t { Create, Alter, Drop, Insert };
  Verb verb = Verb::Create;
  bool temporary = false;
  bool conditional = false;
  bool replaces = false;
  bool view_or_like = false;
  std::string object;        ///< "db.table"
  std::string renamed_to;    ///< Likewise, or empty.
  std::size_t position = 0;  ///< Among the file's statements.
  source::Range range;       ///< In the file.
  std::shared_ptr<const analysis::Deferred> deferred;
};

/// A file's statements in order, by the table that they are about. A rename stands under both names.
using DdlOutline = std::map<std::string, std::vector<DdlStatement>, std::less<>>;

/// A table whose own name holds an unknown variable is left out: it may differ in every run.
DdlOutline outline_ddl(const Sessions& sessions, bool with_inserts);

}  // namespace advisor::repository
