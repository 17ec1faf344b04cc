#include <algorithm>
#include <chrono>

#include "commands/commands.h"
#include "lsp/channel.h"
#include "lsp/server.h"
#include "system/terminal.h"

namespace advisor::cli {
namespace {

using namespace std::chrono_literals;

/// Not every editor watches files, so the server looks itself: each second, or seldom enough to cost 1% of a core.
void idle(lsp::Server& server) {
  for (std::chrono::milliseconds patience = 1s; !lsp::input_arrives(patience);) {
    const auto start = std::chrono::steady_clock::now();
    server.refresh();
    const auto took = std::chrono::ceil<std::chrono::milliseconds>(std::chrono::steady_clock::now() - start);
    patience = std::clamp<std::chrono::milliseconds>(100 * took, 1s, 10s);
    server.publish();
  }
}

}  // namespace

Exit run_lsp(const Arguments& arguments) {
  constexpr Exit kWithoutShutdown = Exit::Findings;  // The protocol asks for 1.
  lsp::Server server(arguments.flags, [](const std::string& message) { print(lsp::framed(message)); });
  lsp::Frames frames;
  for (std::string bytes = lsp::read_input(); !bytes.empty(); bytes = lsp::read_input()) {
    frames.add(bytes);
    while (const std::optional<std::string> message = frames.next()) {
      server.receive(*message);
      if (const std::optional<bool> in_order = server.ended_in_order())
        return *in_order ? Exit::Clean : kWithoutShutdown;
    }
    if (lsp::input_arrives(0ms)) continue;
    server.publish();
    idle(server);
  }
  server.publish();
  return kWithoutShutdown;
}

}  // namespace advisor::cli
