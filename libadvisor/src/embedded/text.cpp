#include "embedded/text.h"

#include <algorithm>
#include <array>
#include <map>
#include <utility>

#include "source/ascii.h"

namespace advisor::embedded {
namespace {

std::uint32_t narrow(std::size_t offset) { return static_cast<std::uint32_t>(offset); }

/// A name that no reader of templates takes for anything else.
std::string plain_name(std::string_view spelling) {
  constexpr std::size_t kLongestName = 120;
  std::string name;
  for (const char c : spelling.substr(0, kLongestName)) {
    if (source::is_word(c) || (c == '.' && !name.empty())) {
      name += c;
    } else if (!name.empty() && name.back() != '_') {
      name += '_';
    }
  }
  if (name.ends_with('_') && !spelling.ends_with('_')) name.pop_back();
  return name.empty() || source::is_digit(name.front()) ? "arg" + name : name;
}

std::string escape_in_python(std::string_view text, std::size_t at, char quote, bool long_string) {
  const char c = text[at];
  if (c == '\\') return "\\\\";
  if (!long_string && (c == '\n' || c == '\r')) return c == '\n' ? "\\n" : "\\r";
  const bool may_close = !long_string || (at + 1 < text.size() && text[at + 1] == quote);
  return c == quote && may_close ? std::string{'\\', c} : std::string{c};
}

std::string escape_byte(std::string_view text, std::size_t at, Quoting layer) {
  const char c = text[at];
  const auto backslashed = [c](std::string_view special) {
    return special.find(c) != std::string_view::npos ? std::string{'\\', c} : std::string{c};
  };
  switch (layer) {
    case Quoting::Verbatim:
      break;
    case Quoting::ShellBare:
      return backslashed(" \t\"'`$\\;&|<>()*?[]{}#~!");
    case Quoting::ShellSingle:
      return c == '\'' ? "'\\''" : std::string{c};
    case Quoting::ShellDouble:
      return backslashed("\"`$\\");
    case Quoting::HereDocument:
    case Quoting::Backticks:
      return backslashed("`$\\");
    case Quoting::PythonSingle:
    case Quoting::PythonLongSingle:
      return escape_in_python(text, at, '\'', layer == Quoting::PythonLongSingle);
    case Quoting::PythonDouble:
    case Quoting::PythonLongDouble:
      return escape_in_python(text, at, '"', layer == Quoting::PythonLongDouble);
    case Quoting::Braces:
      return std::string(c == '{' || c == '}' ? 2 : 1, c);
    case Quoting::Percent:
      return std::string(c == '%' ? 2 : 1, c);
    case Quoting::Xml:
      if (c == '<' || c == '&') return c == '<' ? "&lt;" : "&amp;";
      if (c == '>') return "&gt;";
      break;
  }
  return {c};
}

}  // namespace

Text::Text(std::string_view file, source::Range part) { add({.host = part}, part.of(file)); }

void Text::add(Segment segment, std::string_view text) {
  if (text.empty()) return;
  segment.text = {narrow(text_.size()), narrow(text_.size() + text.size())};
  text_ += text;
  Segment* const last = segments_.empty() ? nullptr : &segments_.back();
  if (last != nullptr && last->kind == Segment::Kind::Copied && segment.kind == last->kind &&
      last->host.end == segment.host.begin && last->layers == segment.layers) {
    last->text.end = segment.text.end;
    last->host.end = segment.host.end;
  } else {
    segments_.push_back(std::move(segment));
  }
}

std::size_t Text::segment_at(std::size_t offset) const {
  const auto found = std::partition_point(segments_.begin(), segments_.end() - 1,
                                          [&](const Segment& segment) { return segment.text.end <= offset; });
  return static_cast<std::size_t>(found - segments_.begin());
}

void Text::append(const Text& other) { copy(other, 0, other.text_.size()); }

void Text::copy(const Text& from, std::size_t begin, std::size_t end, std::optional<Quoting> layer) {
  assembled |= from.assembled;
  end = std::min(end, from.text_.size());
  if (begin >= end) return;
  for (std::size_t i = from.segment_at(begin); begin < end; ++i) {
    Segment segment = from.segments_[i];
    const std::size_t length = std::min<std::size_t>(end, segment.text.end) - begin;
    if (segment.kind == Segment::Kind::Copied) {
      segment.host.begin += narrow(begin - segment.text.begin);
      segment.host.end = segment.host.begin + narrow(length);
    }
    if (layer) segment.layers += static_cast<char>(*layer);
    add(std::move(segment), std::string_view(from.text_).substr(begin, length));
    begin += length;
  }
}

Segment Text::standing_for(const Text& from, std::size_t begin, std::size_t end, std::optional<Quoting> layer) {
  Segment segment{.host = from.locate({narrow(begin), narrow(end)})};
  if (!from.empty()) segment.layers = from.segments_[from.segment_at(begin)].layers;
  if (layer) segment.layers += static_cast<char>(*layer);
  return segment;
}

void Text::unescape(const Text& from, std::size_t begin, std::size_t end, std::string_view meaning, Quoting layer) {
  if (meaning.size() == 1 && meaning[0] == kVariable) return copy(from, end - 1, end, layer);
  Segment segment = standing_for(from, begin, end, layer);
  segment.kind = Segment::Kind::Escape;
  add(std::move(segment), meaning);
}

Segment& Text::variable(const Text& from, std::size_t begin, std::size_t end, std::optional<Quoting> layer,
                        std::string_view name, std::optional<std::string> value) {
  Segment segment = standing_for(from, begin, end, layer);
  segment.kind = Segment::Kind::Variable;
  segment.name = plain_name(name);
  segment.value = std::move(value);
  add(std::move(segment), {&kVariable, 1});
  return segments_.back();
}

Text Text::slice(std::size_t begin, std::size_t end) const {
  Text part;
  part.copy(*this, begin, end);
  return part;
}

std::string Text::resolved() const {
  std::string out;
  for (const Segment& segment : segments_) {
    if (segment.kind != Segment::Kind::Variable) {
      out += segment.text.of(text_);
    } else {
      out += segment.value ? *segment.value : "{{" + segment.name + "}}";
    }
  }
  return out;
}

std::vector<std::string> Text::spellings() const {
  constexpr std::size_t kMostSpellings = 100;
  std::vector<std::string> all(1);
  for (const Segment& segment : segments_) {
    const std::vector<std::string> endings = segment.choices.empty() || segment.contents
                                                 ? std::vector{slice(segment.text.begin, segment.text.end).resolved()}
                                                 : segment.choices;
    if (endings.size() == 1) {
      for (std::string& start : all) start += endings.front();
      continue;
    }
    for (const std::string& start : std::exchange(all, {})) {
      for (std::size_t i = 0; i < endings.size() && all.size() < kMostSpellings; ++i) all.push_back(start + endings[i]);
    }
  }
  return all;
}

std::size_t Text::weight() const {
  std::size_t bytes = text_.size() + (segments_.size() * sizeof(Segment));
  for (const Segment& segment : segments_) {
    for (const std::string& choice : segment.choices) bytes += sizeof(std::string) + choice.size();
  }
  return bytes;
}

Text Text::as_template() const {
  Text out;
  out.assembled = assembled;
  std::map<std::string, std::vector<std::string>> values;
  for (Segment segment : segments_) {
    std::string text(segment.text.of(text_));
    if (segment.value) {
      std::vector<std::string>& earlier = values[segment.name];
      const auto number = std::ranges::find(earlier, *segment.value) - earlier.begin();
      if (number == std::ssize(earlier)) earlier.push_back(*segment.value);
      segment.name = "$" + segment.name + (number == 0 ? "" : "." + std::to_string(number));
    }
    if (segment.kind == Segment::Kind::Variable) text = "{{" + segment.name + "}}";
    out.add(std::move(segment), text);
  }
  return out;
}

source::Range Text::locate(source::Range in_text) const {
  if (segments_.empty()) return {};
  const auto place = [&](const Segment& segment, std::uint32_t offset, bool is_end) {
    if (offset >= segment.text.end) return segment.host.end;
    if (segment.kind == Segment::Kind::Copied) return segment.host.begin + (offset - segment.text.begin);
    return is_end ? segment.host.end : segment.host.begin;
  };
  const std::size_t first = segment_at(in_text.begin);
  const std::uint32_t begin = place(segments_[first], in_text.begin, false);
  if (in_text.empty()) return {begin, begin};
  const std::size_t last = segment_at(in_text.end - 1);
  std::uint32_t end = place(segments_[last], in_text.end, true);
  if (end > begin) return {begin, end};
  for (std::size_t i = first; i < last; ++i) end = std::max(end, segments_[i].host.end);
  return {begin, std::max(begin, end)};
}

bool loses_quotes_at(const Text& text, std::string_view file, source::Range in_file) {
  constexpr std::uint32_t kNear = 3;
  const auto drops_quotes = [&](const Segment& a, const Segment& b) {
    if (a.kind != Segment::Kind::Copied || b.kind != Segment::Kind::Copied || a.host.end >= b.host.begin) return false;
    const bool near = a.host.end <= in_file.end + kNear && in_file.begin <= b.host.begin + kNear;
    const auto ends = [&](Quoting layer, char quote) {
      return (a.layers.ends_with(static_cast<char>(layer)) || b.layers.ends_with(static_cast<char>(layer))) &&
             source::Range{a.host.end, b.host.begin}.of(file).find_first_not_of(quote) == std::string_view::npos;
    };
    return near && (ends(Quoting::ShellDouble, '"') || ends(Quoting::ShellSingle, '\''));
  };
  return std::ranges::adjacent_find(text.segments(), drops_quotes) != text.segments().end();
}

std::string escape(std::string_view text, std::string_view layers) {
  std::string escaped(text);
  for (auto layer = layers.rbegin(); layer != layers.rend(); ++layer) {
    const std::string inner = std::exchange(escaped, {});
    for (std::size_t at = 0; at < inner.size(); ++at) escaped += escape_byte(inner, at, static_cast<Quoting>(*layer));
  }
  return escaped;
}

}  // namespace advisor::embedded
