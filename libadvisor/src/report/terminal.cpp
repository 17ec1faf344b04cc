#include "report/terminal.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "advisor/render.h"
#include "report/json.h"
#include "source/ascii.h"

namespace advisor {
namespace {

bool is_plain(std::string_view text) {
  return std::ranges::all_of(text, [](char c) { return c >= ' ' && c <= '~'; });
}

/// The length of a C1 control, a line separator or a bidirectional override at the start of valid UTF-8, or zero.
std::size_t hidden_control(std::string_view text) {
  const std::string_view two = text.substr(0, 2);
  const std::string_view three = text.substr(0, 3);
  if (two >= "\xC2\x80" && two <= "\xC2\x9F") return 2;
  if (two == "\xE2\x80" && three[2] >= '\xA8' && three[2] <= '\xAE') return 3;
  if (two == "\xE2\x81" && three[2] >= '\xA6' && three[2] <= '\xA9') return 3;
  return 0;
}

}  // namespace

std::string printable(std::string_view text) noexcept {
  if (is_plain(text)) return std::string(text);
  const std::string valid = report::valid_utf8(text);
  std::string result;
  for (std::size_t at = 0; at < valid.size(); ++at) {
    const auto byte = static_cast<unsigned char>(valid[at]);
    if (const std::size_t length = hidden_control(std::string_view(valid).substr(at))) {
      result += "\uFFFD";
      at += length - 1;
    } else if (byte == '\t') {
      result += "    ";
    } else if (byte == '\n' || byte == '\r') {
      result += ' ';
    } else if (byte < ' ' || byte == 0x7F) {
      result += fmt::format("\\x{:02x}", byte);
    } else {
      result += valid[at];
    }
  }
  return result;
}

namespace report {

Ink ink_of(Severity severity) {
  return std::array{Ink::Cyan, Ink::Yellow, Ink::Red}.at(static_cast<std::size_t>(severity));
}

std::string Palette::operator()(Ink ink, std::string_view text) const {
  if (!color || text.empty()) return std::string(text);
  constexpr std::array kCodes = {"1", "2", "1;31", "1;33", "32", "1;34", "1;36"};
  return fmt::format("\x1b[{}m{}\x1b[0m", kCodes.at(static_cast<std::size_t>(ink)), text);
}

std::size_t display_width(std::string_view text) {
  if (is_plain(text)) return text.size();
  // fmt pads by display width, so the padding that it leaves out is the width.
  const std::size_t room = 2 * text.size() + 1;
  return text.size() + room - fmt::formatted_size("{:<{}}", text, room);
}

std::vector<std::string> wrap(std::string_view text, std::size_t width) {
  const std::string clean = printable(text);
  std::vector<std::string> lines(1);
  std::size_t used = 0;
  for (const std::string_view word : source::split(clean, ' ')) {
    const std::size_t cells = display_width(word);
    if (used > 0 && used + 1 + cells > width) {
      lines.emplace_back();
      used = 0;
    }
    if (used > 0) lines.back() += ' ';
    lines.back() += word;
    used += cells + (used > 0 ? 1 : 0);
  }
  return lines;
}

std::string hanging(std::string_view head, std::size_t indent, std::string_view text) {
  const std::string separator = "\n" + std::string(indent, ' ');
  return fmt::format("{}{}\n", head, fmt::join(wrap(text, kLineWidth - std::min(indent, kLineWidth / 2)), separator));
}

}  // namespace report
}  // namespace advisor
