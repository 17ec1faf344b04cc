#include "lsp/channel.h"

#include <poll.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <charconv>

#include "system/files.h"

namespace advisor::cli::lsp {
namespace {

constexpr std::string_view kLengthField = "content-length:";
constexpr std::string_view kHeaderEnd = "\r\n\r\n";
constexpr std::size_t kMaxHeaderBytes = 4096;
constexpr std::size_t kMaxMessageBytes = 2 * kMaxFileBytes;

/// The last length counts, because the rest of a broken frame may stand before a header.
std::optional<std::size_t> stated_length(std::string_view header) {
  const auto same = [](unsigned char written, char lower) { return std::tolower(written) == lower; };
  const auto field = std::ranges::find_end(header, kLengthField, same);
  if (field.empty()) return std::nullopt;
  const char* digits = std::find_if(field.end(), header.end(), [](char c) { return c != ' '; });
  std::size_t length = 0;
  if (std::from_chars(digits, header.end(), length).ec != std::errc() || length > kMaxMessageBytes) return std::nullopt;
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

bool input_arrives(std::chrono::milliseconds patience) {
  pollfd input{.fd = STDIN_FILENO, .events = POLLIN};
  return ::poll(&input, 1, static_cast<int>(patience.count())) > 0;
}

std::string read_input() {
  std::array<char, 65536> bytes;
  const ssize_t count = ::read(STDIN_FILENO, bytes.data(), bytes.size());
  return {bytes.data(), static_cast<std::size_t>(std::max<ssize_t>(count, 0))};
}

}  // namespace advisor::cli::lsp
