#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "advisor/catalog.h"
#include "advisor/document.h"
#include "advisor/export.h"
#include "advisor/options.h"

// What an editor offers while someone types. `offset` is the cursor's, in bytes.
namespace advisor {

struct Completion {
  enum class Kind { Column, Table, Function, Setting, Value };
  Kind kind = Kind::Column;
  std::string text;    ///< With any backticks that it needs, escaped for the file's language.
  std::string detail;  ///< A column's type, or a setting's default. May be empty.
};

struct Completions {
  std::uint32_t start = 0;  ///< Each item replaces the text from here to the cursor, and is not narrowed by it.
  std::vector<Completion> items;
};

ADVISOR_API Completions complete(const Document& document, std::uint32_t offset, const Catalog& catalog,
                                 const Options& options) noexcept;

/// One number of arguments that a built-in function takes.
struct CallForm {
  std::vector<std::string> parameters;  ///< The types of each, in words.
  bool repeats = false;                 ///< More arguments may follow.
  std::string result;                   ///< Empty if it depends on the arguments.
};

struct CallHelp {
  std::string function;
  std::vector<CallForm> forms;  ///< Shortest first.
  std::size_t argument = 0;     ///< The one that the cursor is in, from 0.
};

/// For the innermost call of a built-in function around the cursor.
ADVISOR_API std::optional<CallHelp> help_with_call(const Document& document, std::uint32_t offset,
                                                   const Catalog& catalog, const Options& options) noexcept;

}  // namespace advisor
