#include "script/branches.h"

#include <algorithm>
#include <map>
#include <string>
#include <vector>

#include "script/command.h"
#include "script/placeholder.h"
#include "source/ascii.h"

namespace advisor::script {
namespace {

/// Follows the tags of nested blocks.
class Branches {
 public:
  /// Returns whether the tag is understood.
  bool read(std::string_view block) {
    const std::string_view tag = block_tag(block);
    const std::string_view condition = block.substr(block.find(tag) + tag.size());
    if (tag == "if") {
      open_.push_back(is_skipping() ? State::Over : holds(condition) ? State::Taken : State::Waiting);
    } else if (tag == "elif" || tag == "else") {
      if (open_.empty()) open_.push_back(State::Taken);  // The block began before the statement.
      State& state = open_.back();
      state = state != State::Waiting ? State::Over : tag == "else" || holds(condition) ? State::Taken : State::Waiting;
    } else if (tag == "endif" && !open_.empty()) {
      open_.pop_back();
    }
    return source::is_one_of(tag, {"if", "elif", "else", "endif"});
  }

  bool is_skipping() const { return !open_.empty() && open_.back() != State::Taken; }

 private:
  enum class State : std::uint8_t { Waiting, Taken, Over };

  bool holds(std::string_view condition) {
    std::string test(condition.substr(0, condition.find_last_not_of(" \t\r\n-") + 1));
    std::ranges::replace_if(test, [](char c) { return !source::is_word(c) && c != '.'; }, ' ');
    const std::vector<std::string_view> words = source::split(test, ' ');
    const auto subject =
        std::ranges::find_if(words, [](std::string_view word) { return !word.empty() && word != "not"; });
    const std::string_view written = source::trim(condition.substr(0, test.size()));
    return subject == words.end() || held_.emplace(*subject, written).first->second == written;
  }

  std::vector<State> open_;
  std::map<std::string, std::string_view> held_;  // The condition that holds, by what it tests first.
};

}  // namespace

std::optional<Chunk> choose_branches(const Chunk& chunk, std::string_view file) {
  if (!source::is_one_of(source::lower(first_word(chunk.range.of(file))), {"select", "insert", "with", "from"}))
    return std::nullopt;
  Chunk chosen = chunk;
  chosen.conditional = false;
  chosen.pieces.clear();
  Branches branches;
  for (const Piece& piece : chunk.pieces) {
    if (piece.kind == Piece::Kind::TemplateComment && file[piece.range.begin] == '#') return std::nullopt;
    const auto placeholder = piece.kind == Piece::Kind::Placeholder && !piece.quoted
                                 ? placeholder_at(file, piece.range.begin)
                                 : std::nullopt;
    const bool skipped = branches.is_skipping();
    if (!placeholder || placeholder->form != Placeholder::Form::Block) {
      if (!skipped) chosen.pieces.push_back(piece);
    } else if (piece.range.begin < chunk.range.begin) {
      // The body of a macro may be only part of a statement.
      if (source::is_one_of(block_tag(placeholder->content), {"macro", "block", "call"})) return std::nullopt;
    } else if (!branches.read(placeholder->content)) {
      return std::nullopt;
    } else if (skipped) {
      chosen.pieces.back().range.end = piece.range.end;
    } else {
      chosen.pieces.push_back({Piece::Kind::TemplateComment, false, piece.range});
    }
  }
  return branches.is_skipping() ? std::nullopt : std::optional(std::move(chosen));
}

}  // namespace advisor::script
