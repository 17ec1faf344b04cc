#include "logical/bind/signatures.h"

#include <algorithm>
#include <array>
#include <mutex>
#include <unordered_map>
#include <utility>

#include "logical/bind/types.h"
#include "source/ascii.h"

namespace advisor::logical::binding {
namespace {

using namespace std::string_view_literals;
using catalog::Type;
using catalog::TypeKind;
using Answer = Judgement::Answer;
using Samples = Signature::Samples;

// Oldest first, up to the newest version.
constexpr std::array kRecordings{
#include "logical/signatures.inc"
};
constexpr std::size_t kUnrecorded = 1;

/// Takes what comes before the separator off the text.
std::string_view take(std::string_view& text, char separator) {
  const std::size_t end = std::min(text.find(separator), text.size());
  const std::string_view part = text.substr(0, end);
  text.remove_prefix(std::min(end + 1, text.size()));
  return part;
}

Type outline_named(std::string_view name) {
  if (name.ends_with('>')) {
    take(name, '<');
    return array_of(outline_named(take(name, '>')));
  }
  static constexpr std::array kComplex{std::pair{"array"sv, TypeKind::Array}, std::pair{"map"sv, TypeKind::Map},
                                       std::pair{"struct"sv, TypeKind::Struct},
                                       std::pair{"uniontype"sv, TypeKind::Union}};
  for (const auto& [spelling, kind] : kComplex) {
    if (name == spelling) return {kind};
  }
  return name == "unknown" ? Type{} : Type{catalog::parse_type(name).kind};
}

/// The letters of the recordings, which all have the same.
class Legend {
 public:
  Legend() {
    std::string_view text = kRecordings.front();
    std::string_view line = take(text, '\n');
    for (take(line, '\t'); !line.empty();) {
      std::string_view entry = take(line, '\t');
      const Samples sample = Samples{1} << letters_.size();
      letters_ += take(entry, ' ');
      const bool constant = entry.starts_with("const ");
      if (constant) take(entry, ' ');
      const Type type = outline_named(entry);
      auto& by_constness = type.kind == TypeKind::Array ? arrays_[index(part_type(type, 0))] : others_[index(type)];
      by_constness[1] |= sample;
      if (!constant) by_constness[0] |= sample;
      if (type.kind == TypeKind::Array) any_array_ |= sample;
    }
  }

  /// Reads "a-dx" or ".".
  Samples read(std::string_view text) const {
    if (text == ".") return ~Samples{};
    Samples samples = 0;
    for (std::size_t i = 0; i < text.size(); ++i) {
      const std::size_t first = letters_.find(text[i]);
      if (text.substr(i + 1).starts_with('-')) i += 2;
      samples |= (Samples{2} << letters_.find(text[i])) - (Samples{1} << first);
    }
    return samples;
  }

  /// With `loosely`, an array stands for any.
  Samples of(const Argument& argument, bool loosely) const {
    const Type& type = argument.type;
    const std::size_t constant = argument.constant ? 1 : 0;
    if (type.kind == TypeKind::Unknown) return ~Samples{};
    if (type.kind != TypeKind::Array) return others_[index(type)][constant];
    const Samples exact = arrays_[index(part_type(type, 0))][constant];
    return exact == 0 || loosely ? any_array_ : exact;
  }

 private:
  using ByKind = std::array<std::array<Samples, 2>, static_cast<std::size_t>(TypeKind::Union) + 1>;

  static std::size_t index(const Type& type) { return static_cast<std::size_t>(type.kind); }

  std::string letters_;
  ByKind arrays_{};  // By the element's kind, then by whether constants are included.
  ByKind others_{};
  Samples any_array_ = 0;
};

const Legend& legend() {
  static const Legend instance;
  return instance;
}

Judgement read_outcome(std::string_view text, Answer refusal) {
  if (!text.starts_with('!')) return {.result = outline_named(text)};
  if (text == "!strict") return {Answer::StrictTimestamp};
  return {refusal, static_cast<int>(source::parse_integer(text.substr(1)).value_or(0))};
}

/// What can be said of a result that is one or the other.
Type either(const Type& a, const Type& b) {
  if (a == b) return a;
  if (a.kind == b.kind) return {a.kind};
  const auto is_characters = [](const Type& type) { return type.is_text() || type.kind == TypeKind::Binary; };
  return is_characters(a) && is_characters(b) ? guess({TypeKind::String}) : Type{};
}

struct Entry {
  std::optional<FunctionKind> kind;  ///< None for a form.
  std::string_view recorded;
  mutable std::once_flag read;
  mutable std::optional<Signature> signature;
};

using Entries = std::unordered_map<std::string_view, Entry>;

const Entries& entries_of(std::size_t recording) {
  static std::array<std::pair<std::once_flag, Entries>, kRecordings.size()> indexes;
  auto& index = indexes.at(recording);
  std::call_once(index.first, [&] {
    std::string_view text = kRecordings.at(recording);
    for (take(text, '\n'); !text.empty();) {
      std::string_view line = take(text, '\n');
      Entry& entry = index.second[take(line, '\t')];
      const std::string_view kind = take(line, '\t');
      if (kind == "scalar") entry.kind = FunctionKind::Scalar;
      if (kind == "aggregate") entry.kind = FunctionKind::Aggregate;
      if (kind == "table") entry.kind = FunctionKind::Table;
      entry.recorded = line;
    }
  });
  return index.second;
}

const Entries& entries_of(Release version) {
  return entries_of(std::max(static_cast<std::size_t>(version), kUnrecorded) - kUnrecorded);
}

const Entry* find(const Entries& entries, std::string_view name) {
  const auto found = entries.find(name);
  return found == entries.end() ? nullptr : &found->second;
}

}  // namespace

bool is_recorded(Release version) { return static_cast<std::size_t>(version) >= kUnrecorded; }

std::optional<FunctionKind> function_kind(std::string_view name, Release version) {
  const Entry* entry = find(entries_of(version), name);
  return entry != nullptr ? entry->kind : std::nullopt;
}

std::optional<FunctionKind> function_kind(std::string_view name) {
  for (std::size_t recording = kRecordings.size(); recording-- > 0;) {
    if (const Entry* entry = find(entries_of(recording), name)) return entry->kind;
  }
  return std::nullopt;
}

std::vector<std::string> function_names(Release version) {
  std::vector<std::string> names;
  for (const auto& [name, entry] : entries_of(version)) {
    if (entry.kind) names.emplace_back(name);
  }
  std::ranges::sort(names);
  return names;
}

const Signature* find_signature(std::string_view name, Release version) {
  const Entry* entry = find(entries_of(version), name);
  if (entry == nullptr || entry->recorded.empty()) return nullptr;
  std::call_once(entry->read, [&] { entry->signature.emplace(entry->recorded); });
  return &*entry->signature;
}

Signature::Signature(std::string_view recorded) {
  std::string_view counts = take(recorded, '\t');
  for (; counts.ends_with('+'); counts.remove_suffix(1)) ++step_;
  while (!counts.empty()) counts_.push_back(static_cast<std::size_t>(*source::parse_integer(take(counts, ','))));
  wrong_count_ = read_outcome(take(recorded, '\t'), Answer::WrongCount);
  while (!recorded.empty()) {
    std::string_view text = take(recorded, '\t');
    Row& row = rows_.emplace_back();
    while (text.find(' ') != std::string_view::npos) row.arguments.push_back(legend().read(take(text, ' ')));
    row.judgement = read_outcome(text, Answer::WrongTypes);
  }
}

bool Signature::takes(std::size_t count) const {
  if (count <= counts_.back()) return std::ranges::binary_search(counts_, count);
  return step_ != 0 && (count - counts_.back()) % step_ == 0;
}

Judgement Signature::look_up(std::span<const Samples> arguments) const {
  std::optional<Judgement> found;
  const auto overlap = [](Samples a, Samples b) { return (a & b) != 0; };
  for (const Row& row : rows_) {
    if (!std::ranges::equal(row.arguments, arguments, overlap)) continue;
    // The rows that accept come first.
    if (!row.judgement.accepted()) return found.value_or(row.judgement);
    found = Judgement{.result = found ? either(found->result, row.judgement.result) : row.judgement.result};
  }
  return found.value_or(Judgement{});
}

Judgement Signature::judge(std::span<const Argument> arguments) const {
  if (!takes(arguments.size())) return wrong_count_;
  // Of arrays of arrays only one was tried, so that an array beside one may have any element.
  const bool loosely = std::ranges::any_of(arguments, [](const Argument& argument) {
    return argument.type.kind == TypeKind::Unknown ||
           (argument.type.kind == TypeKind::Array && legend().of(argument, false) == legend().of(argument, true)) ||
           (argument.type.kind == TypeKind::Array && part_type(argument.type, 0).kind == TypeKind::Array);
  });
  const auto samples_of = [&](const Argument& argument) { return legend().of(argument, loosely); };
  const std::size_t recorded = std::min(arguments.size(), counts_.back());
  std::vector<Samples> samples(recorded);
  std::ranges::transform(arguments.first(recorded), samples.begin(), samples_of);
  Judgement judgement = look_up(samples);
  // Further arguments are judged in the place of the last that were recorded.
  for (std::size_t next = recorded; next < arguments.size() && judgement.accepted(); next += step_) {
    std::ranges::transform(arguments.subspan(next, step_), samples.end() - static_cast<std::ptrdiff_t>(step_),
                           samples_of);
    const Type so_far = judgement.result;
    judgement = look_up(samples);
    judgement.result = either(so_far, judgement.result);
  }
  return judgement;
}

}  // namespace advisor::logical::binding
