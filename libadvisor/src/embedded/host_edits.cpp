#include "embedded/host_edits.h"

#include <algorithm>

#include "source/ascii.h"

namespace advisor::embedded {
namespace {

/// The variable whose `{{name}}` the text starts with, if any.
const Segment* variable_starting(std::string_view text, const Text& snippet) {
  if (!text.starts_with("{{")) return nullptr;
  const auto found = std::ranges::find_if(snippet.segments(), [&](const Segment& segment) {
    return segment.kind == Segment::Kind::Variable && text.starts_with(segment.text.of(snippet.str()));
  });
  return found == snippet.segments().end() ? nullptr : &*found;
}

std::string spelled(std::string_view text, const Text& snippet, std::string_view layers, std::string_view file) {
  std::string out;
  std::size_t copied = 0;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const Segment* variable = variable_starting(text.substr(at), snippet);
    if (variable == nullptr) continue;
    out += escape(text.substr(copied, at - copied), layers);
    out += variable->host.of(file);
    copied = at + variable->text.size();
    at = copied - 1;
  }
  return out + escape(text.substr(copied), layers);
}

std::optional<source::Edit> host_edit(const source::Edit& edit, const Text& text, std::string_view file) {
  const std::vector<Segment>& segments = text.segments();
  // Between two pieces of the file, an insertion goes with the one that it is not parted from by white space.
  const bool joins_left = edit.range.empty() && edit.range.begin > 0 && !source::is_space(edit.text.back());
  const std::size_t first = text.segment_at(edit.range.begin - (joins_left ? 1 : 0));
  source::Range range = text.locate(joins_left ? source::Range{edit.range.begin - 1, edit.range.end} : edit.range);
  if (joins_left) range.begin = range.end;
  // What lies between two pieces is the host's code.
  for (std::size_t i = first; i + 1 < segments.size() && segments[i].text.end < edit.range.end; ++i) {
    if (segments[i].host.end != segments[i + 1].host.begin) return std::nullopt;
  }
  return source::Edit{range, spelled(edit.text, text, segments[first].layers, file)};
}

}  // namespace

std::optional<std::vector<source::Edit>> host_edits(const Document& file, const Surroundings& surroundings,
                                                    std::span<const Snippet> snippets, std::size_t index,
                                                    std::span<const source::Edit> edits) {
  const Snippet& snippet = snippets[index];
  std::vector<source::Edit> mapped;
  for (const source::Edit& edit : edits) {
    if (edit.range.empty() && edit.text.empty()) continue;
    auto each = host_edit(edit, snippet.text, file.text);
    if (!each) return std::nullopt;
    mapped.push_back(std::move(*each));
  }
  std::ranges::stable_sort(mapped, {}, [](const source::Edit& edit) { return edit.range.begin; });
  const auto touch = [](const source::Edit& a, const source::Edit& b) { return a.range.end >= b.range.begin; };
  if (mapped.empty() || std::ranges::adjacent_find(mapped, touch) != mapped.end()) return std::nullopt;

  const Extraction after = extract({file.path, source::apply_edits(file.text, mapped)}, surroundings);
  const bool survives = after.snippets.size() == snippets.size() &&
                        after.snippets[index].text.str() == source::apply_edits(snippet.text.str(), edits) &&
                        after.snippets[index].invocation == snippet.invocation &&
                        after.snippets[index].seen_to_run == snippet.seen_to_run;
  return survives ? std::optional(std::move(mapped)) : std::nullopt;
}

std::string as_written(std::string text, const Snippet& snippet, std::string_view file) {
  return text.find("{{") == std::string::npos ? std::move(text) : spelled(text, snippet.text, "", file);
}

}  // namespace advisor::embedded
