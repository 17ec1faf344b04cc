#pragma once

#include <cstddef>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "embedded/evidence.h"
#include "embedded/text.h"

// The values of a host's variables, as far as reading its file tells them.
namespace advisor::embedded {

struct Value {
  std::vector<Text> texts;          ///< One for each way through the conditions. None if it is unknown or no string.
  bool open = false;                ///< It may also be something else.
  std::vector<Value> items;         ///< Of a list, a tuple or a dictionary.
  std::vector<std::string> keys;    ///< Of a dictionary, one for each item.
  std::string name;                 ///< Of the variable that it was read from, or that it stands for.
  Runner runner = Runner::Unknown;  ///< Of a connection or a cursor.

  static Value of(Text text);
  /// The text, if it can be no other.
  const Text* only() const { return texts.size() == 1 && !open ? &texts.front() : nullptr; }
  const Value* item(std::string_view key) const;
  std::size_t weight() const;
};

bool is_single_word(const Text& text);

/// A word with the values of its variables; empty if it can be several.
std::string spelling_of(const Value& word);

/// An unknown value that is each of the words in turn, as that of a loop is.
Value one_of(std::span<const Value> words, std::string_view name);

/// The unknown text of the file at that path.
Value contents_of(const Value& path);

/// The values in one text, with that between them. One that is unknown is left out.
Value joined(std::span<const Value> values, std::string_view separator);

/// Where a value is used: `[begin, end)` of `text`.
struct Use {
  const Text& text;
  std::size_t begin = 0;
  std::size_t end = 0;
  std::optional<Quoting> layer;
};

/// What the use of a variable adds to a string. A single word becomes a variable with that value, which no fix may
/// touch; longer text keeps the place where it was written.
std::vector<Text> texts_for(const Value& value, const Use& use);

/// Appends each of `endings` to each of `texts`, up to a limit of results.
void append_each(std::vector<Text>& texts, const std::vector<Text>& endings);

/// One of the two, whichever way the program goes.
void merge(Value& value, const Value& other);

/// Variables under conditions and loops. After one, a variable has the values of all ways through it.
class Variables {
 public:
  const Value* find(std::string_view name) const;
  void set(const std::string& name, Value value);
  const std::map<std::string, Value, std::less<>>& all() const { return values_; }

  void begin_branches();
  void next_branch();
  /// Unless they are `exhaustive`, none of the branches may run. Does nothing if none is open.
  void end_branches(bool exhaustive);
  std::size_t depth() const { return open_.size(); }

 private:
  struct Change {
    Value before;
    std::optional<Value> after;  // Of the finished branches that set it.
    std::size_t branches = 0;    // How many those are.
    bool in_this_branch = false;
  };
  struct Branches {
    std::map<std::string, Change> changes;
    std::size_t finished = 0;
  };

  std::map<std::string, Value, std::less<>> values_;
  std::vector<Branches> open_;
};

}  // namespace advisor::embedded
