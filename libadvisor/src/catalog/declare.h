#pragma once

#include <optional>
#include <string_view>

#include "catalog/catalog.h"
#include "catalog/table.h"
#include "settings/settings.h"
#include "syntax/ast.h"

// Tables as DDL declares them.
namespace advisor::catalog {

Type to_type(const syntax::Type& type);

/// The format that a STORED AS or STORED BY clause names.
Format to_format(const syntax::FileFormat& format);

/// The table that the statement creates, with no statistics. `catalog` gives the database and the source of a LIKE, and
/// `settings` the default format and whether it is transactional. A CTAS gets the names that its select list shows,
/// with unknown types: whoever binds the query knows better, and replaces `columns` and `columns_known`.
Table declare(const syntax::CreateTable& create, const Catalog& catalog, const settings::Settings& settings);

/// `text` is the statement that `create` was parsed from. The view's `default_database` resolves the names in its
/// query.
Table declare(const syntax::CreateView& create, std::string_view text, const Catalog& catalog);

}  // namespace advisor::catalog
