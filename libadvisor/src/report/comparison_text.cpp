#include <fmt/format.h>

#include "report/summary.h"
#include "report/text.h"
#include "source/wording.h"

namespace advisor::report {
namespace {

std::string totals(const Comparison& comparison) {
  const std::string targets =
      comparison.before == comparison.after
          ? "for " + to_string(comparison.after)
          : fmt::format("from {} to {}", to_string(comparison.before), to_string(comparison.after));
  const std::string files = source::counted(comparison.files, "file");
  if (comparison.changes.empty()) return fmt::format("No plan changes in {}, {}.", files, targets);
  return fmt::format("{} ({}) in {}, {}.", source::counted(std::ssize(comparison.changes), "change"),
                     source::counted(count_regressions(comparison), "regression"), files, targets);
}

/// A code span is the one place where GitHub and GitLab expand no markup, mention, link or issue number.
std::string markdown_code(std::string_view text) {
  std::string out = "`";
  for (const char c : printable(text)) {
    if (c == '|') out += '\\';
    out += c == '`' ? '\'' : c;
  }
  return out + (text.ends_with('\\') || text.empty() ? " `" : "`");
}

}  // namespace

std::string comparison_text(const Comparison& comparison, Palette paint) {
  std::string out;
  const std::string* file = nullptr;
  for (const Change& change : comparison.changes) {
    if (!file || *file != change.file) out += (file ? "\n" : "") + paint(Ink::Bold, printable(change.file)) + '\n';
    file = &change.file;
    const std::string line = change.line == 0 ? "" : std::to_string(change.line);
    out += hanging(fmt::format("{} {} ", paint(Ink::Blue, fmt::format("{:>6}", line)),
                               change.regression ? paint(Ink::Red, "!") : " "),
                   11, change.message);
  }
  return out + (file ? "\n" : "") + hanging("", 0, totals(comparison));
}

std::string comparison_markdown(const Comparison& comparison) {
  std::string out = fmt::format("## Plan changes\n\n{}\n", totals(comparison));
  const std::string* file = nullptr;
  for (const Change& change : comparison.changes) {
    if (!file || *file != change.file) {
      out += fmt::format("\n### {}\n\n| Line | Regression | Change |\n|---:|:---:|---|\n", markdown_code(change.file));
    }
    file = &change.file;
    out += fmt::format("| {} | {} | {} |\n", change.line == 0 ? "" : std::to_string(change.line),
                       change.regression ? "**yes**" : "", markdown_code(change.message));
  }
  return out;
}

}  // namespace advisor::report
