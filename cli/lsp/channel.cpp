#include "lsp/channel.h"

#include <algorithm>
#include <cctype>
#include <charconv>

#include "system/files.h"

namespace advisor::cli::lsp {
namespace {

constexpr std::string_view kLengthField = "content-length:";
constexpr std::string_view kHeaderEnd = "\r\n\r\n";
constexpr std::size_t kMaxHeaderBytes = 4096;
constexpr std::size_t kMaxMessageBytes = 2 * kMaxReadBytes;

/// The last length counts, because the rest of a broken frame may stand before a header.
std::optional<std::size_t> stated_length(std::string_view header) {
  const auto same = [](unsigned char written, char lower) { return std::tolower(written) == lower; };
  const auto field = std::ranges::find_end(header, kLengthField, same);
  if (field.empty()) return std::nullopt;
  const std::string_view digits(std::find_if(field.end(), header.end(), [](char c) { return c != ' '; }), header.end());
  std::size_t length = 0;
  if (std::from_chars(digits.data(), digits.data() + digits.size(), length).ec != std::errc() ||
      length > kMaxMessageBytes)
    return std::nullopt;
  return length;
}

}  // namespace

std::optional<std::string> Frames::next() {
  for (std::size_t end = buffer_.find(kHeaderEnd); end != std::string::npos; end = buffer_.find(kHeaderEnd)) {
    const std::size_t body = end + kHeaderEnd.size();
    const std::optional<std::size_t> length = stated_length(std::string_view(buffer_).substr(0, end));
    if (!length) {
      buffer_.erase(0, body);
      continue;
    }
    if (buffer_.size() - body < *length) return std::nullopt;
    std::string message = buffer_.substr(body, *length);
    buffer_.erase(0, body + *length);
    return message;
  }
  if (buffer_.size() > kMaxHeaderBytes) buffer_.erase(0, buffer_.size() - kMaxHeaderBytes);
  return std::nullopt;
}

std::string framed(std::string_view message) {
  return "Content-Length: " + std::to_string(message.size()) + std::string(kHeaderEnd) + std::string(message);
}

std::string without_lone_surrogates(std::string json) {
  constexpr std::size_t kEscape = 6;
  const auto half_at = [&](std::size_t at) {
    unsigned unit = 0;
    if (at + kEscape <= json.size() && json.compare(at, 2, "\\u") == 0)
      std::from_chars(&json[at + 2], &json[at + kEscape], unit, 16);
    return unit & 0xFC00U;
  };
  for (std::size_t at = json.find('\\'); at != std::string::npos; at = json.find('\\', at + 2)) {
    if (half_at(at) == 0xD800 && half_at(at + kEscape) == 0xDC00) {
      at += kEscape;
    } else if (half_at(at) == 0xD800 || half_at(at) == 0xDC00) {
      json.replace(at, kEscape, "\\ufffd");
    }
  }
  return json;
}

}  // namespace advisor::cli::lsp
