#include "catalog/ddl_head.h"

#include <algorithm>
#include <array>
#include <utility>

#include "script/placeholder.h"
#include "source/ascii.h"
#include "syntax/lexer.h"

namespace advisor::catalog {
namespace {

// Bounds the work for each keyword that the scan finds.
constexpr std::size_t kLongestHead = 2000;

class Words {
 public:
  explicit Words(std::string_view text) : text_(text.substr(0, kLongestHead)) { advance(); }

  bool take(std::string_view keyword) {
    if (!source::iequals(word_, keyword)) return false;
    advance();
    return true;
  }

  bool take_placeholder() {
    if (!word_.starts_with('$') && !word_.starts_with('{')) return false;
    advance();
    return true;
  }

  std::optional<WrittenName> take_name() {
    WrittenName written;
    for (;;) {
      if (word_.empty() || word_ == ".") return std::nullopt;
      written.database = std::exchange(written.name, syntax::normalize_name(word_));
      const bool quoted = word_.starts_with('`');
      advance();
      if (take(".")) continue;
      const std::size_t dot = written.name.rfind('.');
      if (quoted && dot != std::string::npos && written.name.find('}', dot) == std::string::npos) {
        return WrittenName{written.name.substr(0, dot), written.name.substr(dot + 1)};
      }
      return written;
    }
  }

 private:
  void skip_past(std::string_view end) {
    at_ = std::min(text_.find(end, at_ + 1), text_.size() - end.size()) + end.size();
  }

  void advance() {
    for (; at_ < text_.size();) {
      const std::string_view rest = text_.substr(at_);
      if (source::is_space(rest.front()) || rest.front() == '\\') {
        ++at_;
      } else if (rest.starts_with("--") || rest.starts_with("/*")) {
        skip_past(rest.front() == '-' ? "\n" : "*/");
      } else {
        break;
      }
    }
    const std::size_t begin = at_;
    if (text_.substr(at_).starts_with('`')) {
      skip_past("`");
    } else if (text_.substr(at_).starts_with('.')) {
      ++at_;
    } else {
      skip_word();
    }
    word_ = text_.substr(begin, at_ - begin);
  }

  void skip_word() {
    while (at_ < text_.size()) {
      if (source::is_word(text_[at_])) {
        ++at_;
      } else if (const auto placeholder = script::placeholder_at(text_, at_)) {
        at_ = placeholder->end;
      } else {
        return;
      }
    }
  }

  std::string_view text_;
  std::size_t at_ = 0;
  std::string_view word_;
};

/// Calls `found` wherever a word starts with the four letters, in any case. Most of a repository is passed over in
/// blocks, by a loop that the compiler turns into vector instructions.
template <typename Found>
void for_each_word_like(std::string_view text, std::string_view letters, const Found& found) {
  constexpr std::size_t kBlock = 64;
  const auto matches = [&, a = letters[0], b = letters[1], c = letters[2], d = letters[3]](std::size_t at) {
    return static_cast<char>(((text[at] | ' ') ^ a) | ((text[at + 1] | ' ') ^ b) | ((text[at + 2] | ' ') ^ c) |
                             ((text[at + 3] | ' ') ^ d)) == 0;
  };
  const std::size_t end = text.size() - std::min(text.size(), letters.size());
  for (std::size_t block = 0; block < end; block += kBlock) {
    if (end >= kBlock) {
      const std::size_t first = std::min(block, end - kBlock);  // The last block overlaps the one before.
      unsigned char count = 0;
      for (std::size_t i = 0; i < kBlock; ++i) count += matches(first + i) ? 1 : 0;
      if (count == 0) continue;
    }
    for (std::size_t at = block; at < std::min(block + kBlock, end); ++at) {
      if (matches(at) && (at == 0 || !source::is_word(text[at - 1]))) found(text.substr(at));
    }
  }
}

std::optional<WrittenName> created_function(std::string_view statement) {
  Words words(statement);
  if (!words.take("create")) return std::nullopt;
  words.take("temporary");
  return words.take("function") || words.take("macro") ? words.take_name() : std::nullopt;
}

}  // namespace

std::optional<DdlHead> read_head(std::string_view statement) {
  using enum DdlHead::Verb;
  Words words(statement);
  DdlHead head;
  if (words.take("use")) {
    head.verb = Use;
  } else {
    if (words.take("alter")) {
      head.verb = Alter;
    } else if (words.take("drop")) {
      head.verb = Drop;
    } else if (!words.take("create")) {
      return std::nullopt;
    }
    static constexpr std::array kModifiers = {"external", "or", "materialized", "transactional", "managed"};
    while (!head.view_or_like && !words.take("table")) {
      if (words.take("view")) {
        head.view_or_like = true;
      } else if (words.take("temporary")) {
        head.temporary = true;
      } else if (words.take("replace")) {
        head.replaces = true;
      } else if (!words.take_placeholder() &&
                 std::ranges::none_of(kModifiers, [&](const char* word) { return words.take(word); })) {
        return std::nullopt;
      }
    }
    head.conditional = words.take("if");
    if (head.conditional) {
      words.take("not");
      words.take("exists");
    }
  }
  auto name = words.take_name();
  if (!name) return std::nullopt;
  head.object = std::move(*name);
  head.view_or_like |= words.take("like");
  if (head.verb != Alter) return head;
  if (words.take("rename") && words.take("to")) {
    head.renamed_to = words.take_name();
  } else if (words.take("add") || words.take("drop")) {
    if (words.take("if") || words.take("partition")) return std::nullopt;
  } else if (words.take("partition")) {
    return std::nullopt;
  }
  return head;
}

FileHeads scan_heads(std::string_view file) {
  FileHeads heads;
  const auto read = [&](std::string_view statement) {
    if (auto head = read_head(statement)) {
      heads.tables.push_back(std::move(*head));
    } else if (auto function = created_function(statement)) {
      heads.functions.push_back(std::move(function->name));
    }
  };
  for_each_word_like(file, "crea", read);
  for_each_word_like(file, "alte", read);
  return heads;
}

std::vector<WrittenName> scan_inserts(std::string_view text) {
  std::vector<WrittenName> targets;
  for_each_word_like(text, "inse", [&](std::string_view statement) {
    Words words(statement);
    if (!words.take("insert")) return;
    const bool appends = words.take("into");
    const bool overwrites = words.take("overwrite");
    if (!(words.take("table") && overwrites) && !appends) return;
    if (auto name = words.take_name()) targets.push_back(std::move(*name));
  });
  return targets;
}

Locations::Locations(std::string_view text) {
  constexpr std::size_t kLongestLocation = 1000;
  constexpr std::string_view kKeyword = "location";
  for_each_word_like(text, "loca", [&](std::string_view clause) {
    if (hidden_ || !source::istarts_with(clause, kKeyword)) return;
    const std::string_view rest = source::trim(clause.substr(kKeyword.size(), kLongestLocation));
    hidden_ = rest.starts_with("--") || rest.starts_with("/*");
    // A host's variable may stand for the quotes too, or be joined to them.
    if (rest.empty() || !source::is_among("'\"\\${%", rest.front())) return;
    paths_.push_back(rest.substr(0, rest.find_first_of("\r\n")));
    hidden_ = source::holds_any(paths_.back(), {"$", "{", "%", "+"});
  });
}

bool Locations::may_name(std::string_view folder) const {
  return hidden_ || std::ranges::any_of(
                        paths_, [&](std::string_view path) { return path.find(folder) != std::string_view::npos; });
}

}  // namespace advisor::catalog
