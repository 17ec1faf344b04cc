#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

// Finding what DDL is about without parsing it.
namespace advisor::catalog {

struct WrittenName {
  std::string database;  ///< Empty if it is not written.
  std::string name;
};

/// The first words of a statement that defines a table or view, or of a USE.
struct DdlHead {
  enum class Verb : std::uint8_t { Create, Alter, Drop, Use };
  Verb verb = Verb::Create;
  bool temporary = false;
  bool conditional = false;   ///< IF EXISTS or IF NOT EXISTS.
  bool replaces = false;      ///< OR REPLACE.
  bool view_or_like = false;  ///< It is about a view, or makes a table LIKE another.
  WrittenName object;
  std::optional<WrittenName> renamed_to;
};

/// Nothing for any other statement, and for an ALTER of single partitions.
std::optional<DdlHead> read_head(std::string_view statement);

struct FileHeads {
  std::vector<DdlHead> tables;
  std::vector<std::string> functions;  ///< And macros; without their databases.
};

/// The head of every CREATE and ALTER in a file, even of those in comments and strings. Takes one quick pass.
FileHeads scan_heads(std::string_view file);

/// The table after each INSERT in a text, found likewise.
std::vector<WrittenName> scan_inserts(std::string_view text);

/// The LOCATION clauses of a text, found likewise. The text must outlive it.
class Locations {
 public:
  Locations() = default;
  explicit Locations(std::string_view text);

  /// Whether one names the folder, or has a variable that may.
  bool may_name(std::string_view folder) const;

 private:
  std::vector<std::string_view> paths_;
  bool hidden_ = false;
};

}  // namespace advisor::catalog
