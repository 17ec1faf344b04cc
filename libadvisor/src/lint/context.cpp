#include "lint/context.h"

#include <algorithm>
#include <utility>

#include "settings/definitions.h"
#include "source/ascii.h"
#include "syntax/lexer.h"

namespace advisor::lint {
namespace {

constexpr std::size_t kLongestExcerpt = 60;

}  // namespace

void Verdict::settle_last() {
  if (settled_ == diagnoses.size()) return;
  if (settled_ >= kMostDiagnoses && diagnoses.back().severity <= severest) {
    diagnoses.pop_back();
    ++omitted;
    return;
  }
  severest = std::max(severest, diagnoses.back().severity);
  ++settled_;
}

Context::Context(const analysis::Script& script, std::size_t index, bool followed_by_query, Verdict& verdict)
    : script_(&script), index_(index), followed_by_query_(followed_by_query), verdict_(&verdict) {}

std::string Context::excerpt(source::Range range) const {
  std::string line;
  const std::string_view written = statement().source.locate(range).of(file());
  for (const char c : written) {
    const bool continues_character = (static_cast<unsigned char>(c) & 0xC0) == 0x80;
    if (line.size() >= kLongestExcerpt && (!continues_character || line.size() > 2 * kLongestExcerpt)) {
      return line + "...";
    }
    if (!source::is_space(c)) {
      line += c;
    } else if (!line.ends_with(' ')) {
      line += ' ';
    }
  }
  return line;
}

std::int64_t Context::threshold(const Threshold& threshold) const {
  for (const auto& [name, value] : options().rules.thresholds) {
    if (name == threshold.name) return value;
  }
  return threshold.value;
}

bool Context::settled(const settings::Value& value) const {
  if (value.unknown || value.origin != Origin::Default) return !value.unknown;
  if (settings::is_among(options().known_settings, settings::canonical_key(value.key))) return true;
  // A vendor's value may be one that only the server's own copy of the file holds.
  return options().site_known && value.key.starts_with("hive.") && value.default_of == Distribution::Apache;
}

Diagnosis& Context::report(source::Range range, std::string message, std::string help) {
  const script::ExpandedStatement& source = statement().source;
  return report_in_file(range.empty() ? source.range : source.locate(range), std::move(message), std::move(help));
}

Diagnosis& Context::report_in_file(source::Range in_file, std::string message, std::string help) {
  verdict_->settle_last();
  return verdict_->diagnoses.emplace_back(
      Diagnosis{.range = in_file, .message = std::move(message), .help = std::move(help)});
}

void Context::needs_statistics(const std::string& table) {
  if (table.find('.') == std::string::npos || syntax::has_placeholder(table)) return;
  // Nobody can describe a table that lives only while the script runs.
  const auto known = catalog().find(table);
  if (!known || !known->temporary) verdict_->gaps.push_back({index_, table});
}

}  // namespace advisor::lint
