#include "system/encoding.h"

#include <fmt/format.h>
#include <iconv.h>

#include <algorithm>
#include <cstdint>
#include <optional>
#include <utility>

#include "system/failure.h"
#include "system/files.h"

namespace advisor::cli {
namespace {

std::optional<std::string> convert(std::string input, const char* from, const char* to) {
  iconv_t converter = iconv_open(to, from);
  if (reinterpret_cast<std::intptr_t>(converter) == -1) return std::nullopt;
  std::string output(4 * input.size() + 8, '\0');
  char* in = input.data();
  char* out = output.data();
  std::size_t in_left = input.size();
  std::size_t out_left = output.size();
  const bool converted =
      iconv(converter, &in, &in_left, &out, &out_left) == 0 && iconv(converter, nullptr, nullptr, &out, &out_left) == 0;
  iconv_close(converter);
  output.resize(output.size() - out_left);
  return converted ? std::optional(std::move(output)) : std::nullopt;
}

/// Shift_JIS, for one, writes a backslash and reads that byte back as a yen sign.
std::optional<char> first_ascii_lost(const std::string& encoding) {
  const auto survives = [&](const std::string& text) {
    const auto bytes = convert(text, "UTF-8", encoding.c_str());
    return bytes && convert(*bytes, encoding.c_str(), "UTF-8") == text;
  };
  std::string ascii;
  for (char c = ' '; c <= '~'; ++c) ascii += c;
  if (survives(ascii)) return std::nullopt;
  return *std::find_if(ascii.begin(), ascii.end() - 1, [&](char c) { return !survives({c}); });
}

}  // namespace

Encoding::Encoding(std::string name, std::string option) : name_(std::move(name)), option_(std::move(option)) {
  if (name_.empty()) return;
  if (!convert("", name_.c_str(), "UTF-8")) {
    throw Failure(fmt::format("unknown encoding '{}'; `iconv --list` names the known ones", name_));
  }
  if (const auto lost = first_ascii_lost(name_)) {
    throw Failure(
        fmt::format("the encoding '{}' does not keep the character {}, so scripts would be misread. Name one that "
                    "keeps ASCII, such as CP932 for Shift JIS",
                    name_, *lost));
  }
}

std::string Encoding::decode(std::string bytes, const std::string& path) const {
  if (bytes.size() > kMaxReadBytes) return bytes;
  if (name_.empty()) {
    if (bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF")) {
      throw Failure(path, fmt::format("the file is UTF-16. Save it as UTF-8, or pass {} UTF-16", option_));
    }
    return bytes;
  }
  if (auto text = convert(std::move(bytes), name_.c_str(), "UTF-8")) return std::move(*text);
  throw Failure(path, fmt::format("the file is not valid {}. {} names its encoding", name_, option_));
}

std::string Encoding::encode(std::string text, const std::string& path) const {
  if (name_.empty()) return text;
  if (auto bytes = convert(std::move(text), "UTF-8", name_.c_str())) return std::move(*bytes);
  throw Failure(path, fmt::format("the new text cannot be written as {}", name_));
}

}  // namespace advisor::cli
