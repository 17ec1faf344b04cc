#pragma once

#include <chrono>
#include <optional>
#include <string>
#include <string_view>

// The protocol's framing: a Content-Length header, an empty line, then the message.
namespace advisor::cli::lsp {

/// Cuts a stream of bytes into messages. Bytes that belong to no well-formed frame are passed over.
class Frames {
 public:
  void add(std::string_view bytes) { buffer_ += bytes; }
  /// The next message, once all of it has arrived.
  std::optional<std::string> next();

 private:
  std::string buffer_;
};

std::string framed(std::string_view message);

/// Whether standard input has bytes, or has ended, within `patience`.
bool input_arrives(std::chrono::milliseconds patience);

/// Waits for bytes from standard input. Empty at its end.
std::string read_input();

}  // namespace advisor::cli::lsp
