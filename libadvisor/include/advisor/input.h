#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "advisor/document.h"
#include "advisor/export.h"
#include "advisor/target.h"

// Lets a host refuse input that `check` would pass over.
namespace advisor {

/// Why nothing in this text can be checked, such as "the file is not text"; nothing if it can.
ADVISOR_API std::optional<std::string> why_unreadable(std::string_view text) noexcept;

/// What Hive expects, such as "a plain number, such as 200000000", if it cannot read this value for this key.
ADVISOR_API std::optional<std::string> expected_instead(const Target& target, std::string_view key,
                                                        std::string_view value) noexcept;

/// The key that was probably meant, if no release has this one and `allowed` does not list it.
ADVISOR_API std::optional<std::string> setting_meant(const Target& target, std::string_view key,
                                                     const std::vector<std::string>& allowed) noexcept;

/// Whether the path has an extension that scripts of HiveQL are given, such as `.hql` or `.SQL`.
ADVISOR_API bool is_named_like_script(std::string_view path) noexcept;

/// Whether a script holds a statement that creates or alters a table or view, in the syntax of any release.
ADVISOR_API bool holds_ddl(const Target& target, std::string_view text) noexcept;

/// Whether it is the text of a Zeppelin or Jupyter notebook with a paragraph for Hive.
ADVISOR_API bool is_hive_notebook(std::string_view text) noexcept;

/// Whether a shell, Python or Oozie file holds HiveQL that `check` would read.
ADVISOR_API bool embeds_hiveql(const Document& file) noexcept;

/// The text of such a file, at the same length, with `*` for each value that is named like a secret. For a host that
/// shows a report's excerpts; a script of plain HiveQL stays as it is.
ADVISOR_API std::string without_secrets(const Document& file) noexcept;

}  // namespace advisor
