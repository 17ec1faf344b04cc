#include "embedded/value.h"

#include <algorithm>
#include <iterator>
#include <utility>

#include "embedded/secrets.h"
#include "source/ascii.h"

namespace advisor::embedded {
namespace {

constexpr std::size_t kMostTexts = 16;

bool is_blank(const Text& text) { return source::trim(text.str()).empty(); }

bool is_same(const Text& a, const Text& b) {
  return a.str() == b.str() &&
         (is_single_word(a) ? a.resolved() == b.resolved()
                            : std::ranges::equal(a.segments(), b.segments(), {}, &Segment::host, &Segment::host));
}

/// Whether `longer` was made by appending to `text`. A word that grows into another word is only that.
bool grew_into(const Text& text, const Text& longer) {
  if (is_blank(text) || is_single_word(longer)) return false;
  if (is_single_word(text)) return longer.segments().front().value == text.resolved();
  return longer.str().size() > text.str().size() && longer.str().starts_with(text.str()) &&
         longer.segments().front().host.begin == text.segments().front().host.begin;
}

/// Empty unless each is one word.
std::vector<std::string> spellings_of(const Value& value) {
  std::vector<std::string> all;
  if (value.open || !std::ranges::all_of(value.texts, is_single_word)) return all;
  for (const Text& text : value.texts) std::ranges::move(text.spellings(), std::back_inserter(all));
  return all;
}

}  // namespace

bool is_single_word(const Text& text) {
  constexpr std::size_t kLongestWord = 1000;
  const auto ends_word = [](char c) { return source::is_space(c) || c == ';' || c == '{' || c == '%'; };
  return text.str().size() < kLongestWord && std::ranges::none_of(text.str(), ends_word);
}

std::string spelling_of(const Value& word) { return word.only() != nullptr ? word.only()->resolved() : ""; }

Value one_of(std::span<const Value> words, std::string_view name) {
  std::vector<std::string> choices;
  for (const Value& word : words) std::ranges::move(spellings_of(word), std::back_inserter(choices));
  const auto first = std::ranges::find_if(words, [](const Value& word) { return !word.texts.empty(); });
  if (choices.empty()) return {};
  Text text;
  text.variable(first->texts.front(), 0, 0, std::nullopt, name).choices = std::move(choices);
  return Value::of(std::move(text));
}

Value contents_of(const Value& path) {
  std::vector<std::string> paths = spellings_of(path);
  if (paths.empty()) return {};
  Text text;
  Segment& variable = text.variable(path.texts.front(), 0, path.texts.front().str().size(), std::nullopt, "file");
  variable.choices = std::move(paths);
  variable.contents = true;
  return Value::of(std::move(text));
}

Value joined(std::span<const Value> values, std::string_view separator) {
  Value all = Value::of({});
  for (const Value& value : values) {
    if (value.texts.empty()) continue;
    Text between;
    if (&value != values.data()) between.unescape(value.texts.front(), 0, 0, separator, Quoting::ShellBare);
    append_each(all.texts, {between});
    append_each(all.texts, value.texts);
  }
  return all;
}

Value Value::of(Text text) {
  Value value;
  value.texts.push_back(std::move(text));
  return value;
}

const Value* Value::item(std::string_view key) const {
  const auto found = std::ranges::find(keys, key);
  return found == keys.end() ? nullptr : &items[found - keys.begin()];
}

std::size_t Value::weight() const {
  std::size_t bytes = sizeof(Value);
  for (const Text& text : texts) bytes += text.weight();
  for (const Value& each : items) bytes += each.weight();
  return bytes;
}

std::vector<Text> texts_for(const Value& value, const Use& use) {
  const bool words = std::ranges::all_of(value.texts, is_single_word);
  std::vector<Text> texts = words ? std::vector<Text>() : value.texts;
  if (!words && !value.open) return texts;
  const Text* word = words ? value.only() : nullptr;
  const Segment* passed_on = word != nullptr ? word->sole_variable() : nullptr;
  const bool unknown =
      word == nullptr || is_named_like_secret(value.name) || (passed_on != nullptr && !passed_on->value);
  // Nothing is no word: the statement is read without it.
  if (!unknown && word->empty()) return {Text()};
  Segment& variable = texts.emplace_back().variable(use.text, use.begin, use.end, use.layer, value.name,
                                                    unknown ? std::nullopt : std::optional(word->resolved()));
  variable.contents = passed_on != nullptr && passed_on->contents;
  variable.choices = variable.contents ? passed_on->choices : spellings_of(value);
  if (variable.value && variable.choices == std::vector{*variable.value}) variable.choices.clear();
  return texts;
}

void append_each(std::vector<Text>& texts, const std::vector<Text>& endings) {
  if (endings.size() == 1) {
    for (Text& text : texts) text.append(endings.front());
    return;
  }
  // Two choices may depend on each other.
  const bool combined = texts.size() > 1;
  std::vector<Text> results;
  for (const Text& text : texts) {
    for (std::size_t i = 0; i < endings.size() && results.size() < kMostTexts; ++i) {
      Text& result = results.emplace_back(text);
      result.append(endings[i]);
      result.assembled |= combined;
    }
  }
  texts = std::move(results);
}

void merge(Value& value, const Value& other) {
  value.open |= other.open || other.texts.empty() || value.texts.empty();
  value.items.clear();
  value.keys.clear();
  if (value.runner == Runner::Unknown) value.runner = other.runner;
  for (Text text : other.texts) {
    if (std::ranges::any_of(value.texts, [&](const Text& known) { return is_same(known, text); })) continue;
    // Of text that grows under conditions, the longest says the most.
    bool outgrown = false;
    for (Text& known : value.texts) {
      if (!grew_into(text, known)) continue;
      outgrown = known.assembled = true;
    }
    if (outgrown) continue;
    text.assembled |= std::erase_if(value.texts, [&](const Text& known) { return grew_into(known, text); }) > 0;
    if (value.texts.size() < kMostTexts) value.texts.push_back(std::move(text));
  }
}

const Value* Variables::find(std::string_view name) const {
  const auto found = values_.find(name);
  return found == values_.end() ? nullptr : &found->second;
}

void Variables::set(const std::string& name, Value value) {
  Value& current = values_[name];
  if (!open_.empty()) {
    const auto [change, fresh] = open_.back().changes.try_emplace(name);
    if (fresh) change->second.before = std::move(current);
    change->second.in_this_branch = true;
  }
  current = std::move(value);
}

void Variables::begin_branches() { open_.emplace_back(); }

void Variables::next_branch() {
  if (open_.empty()) return;
  ++open_.back().finished;
  for (auto& [name, change] : open_.back().changes) {
    if (!std::exchange(change.in_this_branch, false)) continue;
    Value result = std::exchange(values_[name], change.before);
    if (change.after) {
      merge(*change.after, result);
    } else {
      change.after = std::move(result);
    }
    ++change.branches;
  }
}

void Variables::end_branches(bool exhaustive) {
  if (open_.empty()) return;
  next_branch();
  Branches branches = std::move(open_.back());
  open_.pop_back();
  for (auto& [name, change] : branches.changes) {
    if (!exhaustive || change.branches < branches.finished) merge(*change.after, change.before);
    set(name, std::move(*change.after));
  }
}

}  // namespace advisor::embedded
