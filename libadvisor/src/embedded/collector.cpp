#include "embedded/collector.h"

#include <algorithm>
#include <iterator>
#include <set>
#include <span>
#include <utility>

#include "advisor/input.h"
#include "source/ascii.h"

namespace advisor::embedded {
namespace {

constexpr int kDeepestNesting = 100;

using Ranges = std::map<std::uint32_t, std::uint32_t>;

/// The segments that hold words which the file spells out.
std::vector<const Segment*> written_parts(const Text& text) {
  std::vector<const Segment*> parts;
  for (const Segment& segment : text.segments()) {
    if (segment.kind == Segment::Kind::Copied && std::ranges::any_of(segment.text.of(text.str()), source::is_word)) {
      parts.push_back(&segment);
    }
  }
  return parts;
}

bool overlaps(const Ranges& ranges, source::Range range) {
  const auto next = ranges.lower_bound(range.end);
  return next != ranges.begin() && std::prev(next)->second > range.begin;
}

void add_parts(const Text& text, Ranges& ranges) {
  for (const Segment* part : written_parts(text)) {
    source::Range range = part->host;
    while (overlaps(ranges, range)) {
      const auto other = std::prev(ranges.lower_bound(range.end));
      range = source::cover(range, {other->first, other->second});
      ranges.erase(other);
    }
    ranges.emplace(range.begin, range.end);
  }
}

/// An unknown value in front of a statement, or after the last, stands for whole statements.
Text without_unknown_statements(const Text& text) {
  const std::string_view all = text.str();
  Text kept;
  std::size_t copied = 0;
  std::size_t statement_start = 0;  // If only white space and such values follow it.
  for (const Segment& segment : text.segments()) {
    if (segment.kind != Segment::Kind::Variable || segment.value) continue;
    const std::string_view before = source::trim(all.substr(statement_start, segment.text.begin - statement_start));
    if (!before.empty() && before.back() != ';') continue;
    const std::string_view after = source::trim(all.substr(segment.text.end));
    if (!after.empty() && after[0] != ';' && after[0] != Text::kVariable && !opens_statement(after)) continue;
    kept.copy(text, copied, segment.text.begin);
    copied = statement_start = segment.text.end;
  }
  kept.copy(text, copied, all.size());
  return kept;
}

bool is_script_path(std::string_view text) { return is_named_like_script(text) && !opens_statement(text); }

std::size_t weight_of(const Invocation& invocation) {
  return (invocation.settings.size() + invocation.variables.size()) * sizeof(Value);
}

void finish_text(Snippet& snippet) {
  snippet.text = snippet.text.as_template();
  for (const Segment& segment : snippet.text.segments()) {
    if (segment.value) snippet.invocation.variables[segment.name] = segment.value;
  }
}

}  // namespace

Collector::Collector(std::string_view file, EffectsLoader load_effects)
    : file_(file), load_effects_(std::move(load_effects)), budget_((std::size_t{32} << 20) + (16 * file.size())) {}

void Collector::spend(std::size_t bytes) {
  exhausted_ |= bytes > budget_;
  if (exhausted_) throw Exhausted();
  budget_ -= bytes;
}

Collector::Nested::Nested(Collector& collector) : collector_(collector) {
  collector.exhausted_ |= collector.depth_ == kDeepestNesting;
  collector.spend(0);
  ++collector.depth_;
}

void Collector::run(const Value& value, const Invocation& invocation, Route route) {
  spend(value.weight() + weight_of(invocation));
  launch_contents(value, invocation);
  for (const Text& text : value.texts) {
    if (is_script_path(text.resolved())) {
      launch(Value::of(text), invocation);
    } else if (Text kept = without_unknown_statements(text); !written_parts(kept).empty()) {
      // The lines after it may answer its prompts.
      kept.assembled |= kept.str().find("!connect ") != std::string::npos;
      run_.push_back({.text = std::move(kept), .invocation = invocation, .wrapped = route == Route::Wrapped});
    }
  }
}

void Collector::connect(const Invocation& connection) {
  if (!first_connection_) connection_.overlay(first_connection_.emplace(connection));
  if (connection == *first_connection_) return;
  // Which of two connections a cursor has is not followed.
  if (connection.database != first_connection_->database) connection_.database = "{{database}}";
  for (const Invocation* each : {&connection, &std::as_const(*first_connection_)}) {
    for (const auto& [key, value] : each->settings) connection_.settings[key].reset();
  }
}

void Collector::execute(const Value& value) {
  // A site's own class may have such a method too.
  if (!cursor_route_)
    cursor_route_ =
        source::holds_any(file_, {"cursor(", "create_engine", "Hook(", "HiveTo"}) ? Route::Direct : Route::Wrapped;
  const std::size_t first = run_.size();
  run(value, connection_, *cursor_route_);
  for (Snippet& snippet : std::span(run_).subspan(first)) snippet.single = true;
  connection_.run(spelling_of(value));
}

void Collector::launch(const Value& path, const Invocation& invocation) {
  for (const Text& text : path.texts) {
    for (std::string& script : text.spellings()) add_launch(std::move(script), invocation);
  }
}

void Collector::launch_contents(const Value& value, const Invocation& invocation) {
  for (const Text& text : value.texts) {
    for (const Segment& segment : text.segments()) {
      for (const std::string& path : segment.choices) {
        if (segment.contents && is_named_like_script(path)) add_launch(path, invocation);
      }
    }
  }
}

void Collector::add_launch(std::string script, const Invocation& invocation) {
  spend(script.size() + weight_of(invocation));
  launches_.push_back({std::move(script), invocation});
}

const Invocation* Collector::effects_of(const Value& path) {
  const Invocation* effects = load_effects_ && path.only() != nullptr ? load_effects_(spelling_of(path)) : nullptr;
  if (effects != nullptr) spend(weight_of(*effects));
  return effects;
}

void Collector::run_elsewhere(const Value& value) {
  for (const Text& text : value.texts) add_parts(text, taken_);
  for (const Value& item : value.items) run_elsewhere(item);
}

void Collector::offer(const Value& value) { offer_to({}, value); }

void Collector::offer_to(const std::string& receiver, const Value& value) {
  for (const Text& text : value.texts) {
    const std::string_view start = source::trim(text.str());
    if (start.empty() || (start[0] != Text::kVariable && !opens_statement(start))) continue;
    spend(text.weight());
    Text kept = without_unknown_statements(text);
    if (!opens_statement(kept.str())) continue;
    const bool hiveql = has_hive_words(kept.str());
    if (!hiveql && receiver.empty()) continue;
    if (hiveql) wrappers_.insert(receiver);
    (hiveql ? offered_ : plain_sql_[receiver]).push_back({.text = std::move(kept), .seen_to_run = false});
  }
}

void Collector::rewrite_wrapped(const std::function<Text(const Text&)>& rewrite) {
  const auto rewrite_all = [&](std::vector<Snippet>& snippets) {
    for (Snippet& snippet : snippets) {
      if (snippet.single || snippet.invocation.client) continue;
      const bool assembled = snippet.text.assembled;
      snippet.text = rewrite(snippet.text);
      snippet.text.assembled = assembled;
    }
  };
  rewrite_all(run_);
  rewrite_all(offered_);
  for (auto& [receiver, snippets] : plain_sql_) rewrite_all(snippets);
}

/// Text that is run again, alone or with other text, is read once for each set of values that it is given.
void Collector::take_run(std::vector<Snippet>& snippets) {
  std::set<std::pair<std::uint32_t, std::optional<std::string>>> seen;
  std::map<std::uint32_t, std::set<std::size_t>> sessions;  // The texts and quotings that each part is in.
  for (Snippet& snippet : run_) {
    bool fresh = false;
    const std::size_t words = std::hash<std::string>{}(snippet.text.resolved());
    for (const Segment* part : written_parts(snippet.text)) {
      const std::size_t digest = words + std::hash<std::string>{}(part->layers) + (snippet.wrapped ? 1 : 0);
      fresh |= seen.emplace(part->host.begin, std::nullopt).second;
      if (auto& texts = sessions[part->host.begin]; texts.size() < 2) texts.insert(digest);
    }
    for (const Segment& segment : snippet.text.segments()) {
      if (segment.value) fresh |= seen.emplace(segment.host.begin, segment.value).second;
    }
    if (fresh) snippets.push_back(std::move(snippet));
  }
  for (Snippet& snippet : snippets) {
    snippet.shared = std::ranges::any_of(written_parts(snippet.text), [&](const Segment* part) {
      return sessions[part->host.begin].size() > 1 || overlaps(taken_, part->host);
    });
  }
  for (const Snippet& snippet : snippets) add_parts(snippet.text, taken_);
}

void Collector::take_offered(std::vector<Snippet>& snippets) {
  std::erase_if(plain_sql_, [&](const auto& entry) { return !wrappers_.contains(entry.first); });
  for (auto& [receiver, texts] : plain_sql_) std::ranges::move(texts, std::back_inserter(offered_));
  if (run_.empty() && !offered_.empty() && uses_kindred_engine(file_)) offered_.clear();
  // Of the versions of one text, the last that the program makes is the most complete.
  const auto first_offered = std::ssize(snippets);
  for (auto snippet = offered_.rbegin(); snippet != offered_.rend(); ++snippet) {
    const auto parts = written_parts(snippet->text);
    const auto size_where = [&](bool is_taken) {
      std::size_t bytes = 0;
      for (const Segment* part : parts) bytes += overlaps(taken_, part->host) == is_taken ? part->host.size() : 0;
      return bytes;
    };
    // Several texts may start with the same few settings.
    if (size_where(false) <= size_where(true) && overlaps(taken_, parts.back()->host)) continue;
    add_parts(snippet->text, taken_);
    snippets.push_back(std::move(*snippet));
  }
  std::reverse(snippets.begin() + first_offered, snippets.end());
  if (!plain_sql_.empty()) {
    std::ranges::stable_sort(std::span(snippets).subspan(first_offered), {},
                             [](const Snippet& snippet) { return written_parts(snippet.text).back()->host.begin; });
  }
}

Extraction Collector::finish() && {
  Extraction extraction{.launches = std::move(launches_), .exhausted = exhausted_};
  take_run(extraction.snippets);
  take_offered(extraction.snippets);
  std::ranges::for_each(extraction.snippets, finish_text);
  return extraction;
}

}  // namespace advisor::embedded
