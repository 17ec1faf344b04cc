#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "source/range.h"

namespace advisor::embedded {

/// One layer of a host language between its file and the text that it hands on.
enum class Quoting : char {
  Verbatim = 'a',  ///< A raw string, CDATA, or a here-document with a quoted delimiter.
  ShellBare,
  ShellSingle,
  ShellDouble,
  HereDocument,
  Backticks,
  PythonSingle,  ///< '...'
  PythonDouble,
  PythonLongSingle,  ///< '''...'''
  PythonLongDouble,
  Braces,  ///< An f-string, or `str.format`.
  Percent,
  Xml,
};

/// A stretch of a `Text`, with the place in the host file that it came from.
struct Segment {
  enum class Kind : std::uint8_t {
    Copied,    ///< Byte for byte.
    Escape,    ///< What an escape sequence stands for.
    Variable,  ///< A value of the host's: one word, or unknown.
  };
  Kind kind = Kind::Copied;
  source::Range text;
  source::Range host;
  std::string layers;                ///< Each a `Quoting`, from the file's inwards.
  std::string name;                  ///< Of a variable.
  std::optional<std::string> value;  ///< Of a variable, if the file gives it. It may hold unknown ones as `{{name}}`.
  std::vector<std::string> choices;  ///< The words that a variable may be, if it has no one value and they are known.
  bool contents = false;             ///< The variable holds what a file does, and `choices` are that file's path.
};

/// A string that a host program builds. Each variable in it is the one byte `kVariable`, so that whatever reads the
/// string next, such as `str.format` or a shell, passes it on whole.
class Text {
 public:
  static constexpr char kVariable = '\x1a';

  Text() = default;
  /// Part of the host file, as it stands.
  Text(std::string_view file, source::Range part);

  const std::string& str() const { return text_; }
  const std::vector<Segment>& segments() const { return segments_; }
  bool empty() const { return text_.empty(); }
  /// The bytes that it takes in memory, roughly.
  std::size_t weight() const;

  void append(const Text& other);
  /// Appends `from[begin, end)`, which has passed one more layer.
  void copy(const Text& from, std::size_t begin, std::size_t end, std::optional<Quoting> layer = std::nullopt);
  /// Appends what the escape sequence `from[begin, end)` means.
  void unescape(const Text& from, std::size_t begin, std::size_t end, std::string_view meaning, Quoting layer);
  /// Appends the variable that `from[begin, end)` spells.
  Segment& variable(const Text& from, std::size_t begin, std::size_t end, std::optional<Quoting> layer,
                    std::string_view name, std::optional<std::string> value = std::nullopt);
  Text slice(std::size_t begin, std::size_t end) const;

  /// With the values of its variables, and `{{name}}` for each that has none.
  std::string resolved() const;
  /// The same for each of its variables' `choices`, up to a limit.
  std::vector<std::string> spellings() const;
  /// The variable that is all of it, if any.
  const Segment* sole_variable() const {
    return segments_.size() == 1 && segments_[0].kind == Segment::Kind::Variable ? segments_.data() : nullptr;
  }
  /// As a template of HiveQL: an unknown variable reads `{{name}}`, and one with a value `{{$name}}`.
  Text as_template() const;

  /// Where a range is in the host file. If its parts come from several places, that of its start.
  source::Range locate(source::Range in_text) const;
  /// The index of the segment that holds this offset, or of the last.
  std::size_t segment_at(std::size_t offset) const;

  bool assembled = false;  ///< Loops or conditions decide what it holds, so that it may never be run as it is.

 private:
  void add(Segment segment, std::string_view text);
  static Segment standing_for(const Text& from, std::size_t begin, std::size_t end, std::optional<Quoting> layer);

  std::string text_;
  std::vector<Segment> segments_;
};

/// Whether a shell string ends and starts again around plain text there, as in `hive -e "... WHERE a = "x""`.
bool loses_quotes_at(const Text& text, std::string_view file, source::Range in_file);

/// The text as it must be written under those layers. Whether that works is for another extraction to show.
std::string escape(std::string_view text, std::string_view layers);

}  // namespace advisor::embedded
