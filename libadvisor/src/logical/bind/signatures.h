#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "catalog/type.h"
#include "source/versions.h"

// What each release's type checker takes and gives, as recorded in libadvisor/data/functions.
namespace advisor::logical::binding {

enum class FunctionKind : std::uint8_t { Scalar, Aggregate, Table };

/// Whether the release could be run. One that could not has the functions of the oldest that could.
bool is_recorded(Release version);

/// Nothing for a function that the release lacks.
std::optional<FunctionKind> function_kind(std::string_view name, Release version);
/// Nothing for a function that no release has.
std::optional<FunctionKind> function_kind(std::string_view name);

/// The release's built-in functions, sorted.
std::vector<std::string> function_names(Release version);

struct Argument {
  catalog::Type type;  ///< An unknown one stands for whichever fits.
  bool constant = true;
};

struct Judgement {
  enum class Answer : std::uint8_t {
    Accepted,
    WrongCount,
    WrongTypes,
    StrictTimestamp,  ///< Refused under hive.strict.timestamp.conversion.
  };

  Answer answer = Answer::Accepted;
  int code = 0;          ///< Hive's error code, if it gives one.
  catalog::Type result;  ///< Without lengths, and without parts other than an array's kind of element.

  bool accepted() const { return answer == Answer::Accepted; }
};

/// The arguments that one function or form takes.
class Signature {
 public:
  /// A set of the types, each as a column or a constant, that Hive was asked about.
  using Samples = std::uint64_t;

  /// Reads what follows the name and the kind in a line of the recording.
  explicit Signature(std::string_view recorded);

  /// Refuses only what Hive refuses whatever the unknown types are.
  Judgement judge(std::span<const Argument> arguments) const;

  bool takes(std::size_t count) const;
  /// The numbers of arguments that were recorded, rising.
  const std::vector<std::size_t>& counts() const { return counts_; }
  /// How many arguments may be added at a time after the last of those; 0 if none may.
  std::size_t step() const { return step_; }

 private:
  struct Row {
    std::vector<Samples> arguments;
    Judgement judgement;
  };

  Judgement look_up(std::span<const Samples> arguments) const;

  std::vector<std::size_t> counts_;
  std::size_t step_ = 0;
  Judgement wrong_count_;
  std::vector<Row> rows_;
};

/// By a function's name, or a form such as "x + x" or "x as int". Null if the release lacks it or nothing is recorded.
const Signature* find_signature(std::string_view name, Release version);

}  // namespace advisor::logical::binding
