#include "lsp/server.h"

#include <algorithm>
#include <map>
#include <nlohmann/json.hpp>
#include <utility>

#include "lsp/channel.h"
#include "lsp/typing.h"
#include "system/failure.h"

namespace advisor::cli::lsp {
namespace {

enum class Code {
  ParseError = -32700,
  InvalidRequest = -32600,
  MethodNotFound = -32601,
  InvalidParams = -32602,
  InternalError = -32603,
  ServerNotInitialized = -32002,
  RequestCancelled = -32800,
};

struct Refusal {
  Code code;
  std::string message;
};

Json refusal(const Json& id, const Refusal& cause) {
  return {{"id", id}, {"error", {{"code", cause.code}, {"message", cause.message}}}};
}

Json introduction() {
  constexpr int kIncremental = 2;
  return {{"serverInfo", {{"name", "hive-advisor"}, {"version", version()}}},
          {"capabilities",
           {{"positionEncoding", "utf-16"},
            {"textDocumentSync", {{"openClose", true}, {"change", kIncremental}, {"save", true}}},
            {"codeActionProvider", {{"codeActionKinds", Json::array({"quickfix", "source.fixAll"})}}},
            {"completionProvider", {{"triggerCharacters", Json::array({"."})}}},
            {"signatureHelpProvider", {{"triggerCharacters", Json::array({"(", ","})}}},
            {"hoverProvider", true},
            {"definitionProvider", true},
            {"referencesProvider", true},
            {"inlayHintProvider", true}}}};
}

}  // namespace

Server::Server(Flags flags, Inbox& inbox, Send send)
    : buffers_(std::move(flags)), inbox_(inbox), send_(std::move(send)) {}

void Server::send(Json message) {
  message["jsonrpc"] = "2.0";
  send_(message.dump(-1, ' ', false, Json::error_handler_t::replace));
}

void Server::receive(std::string_view text) {
  Json message = Json::parse(without_lone_surrogates(std::string(text)), nullptr, false);
  if (message.is_discarded()) return send(refusal(nullptr, {Code::ParseError, "the message is not JSON"}));
  if (!message.is_object()) return send(refusal(nullptr, {Code::InvalidRequest, "the message is not an object"}));
  if (message.contains("result") || message.contains("error")) return;  // The answer to a request of ours.

  const bool is_request = message.contains("id");
  const Json id = is_request && message["id"].is_primitive() ? message["id"] : Json();
  Refusal cause;
  try {
    if (!message["method"].is_string()) throw Refusal{Code::InvalidRequest, "the message names no method"};
    if (!is_request) return hear(message["method"], message["params"]);
    return send({{"id", id}, {"result", answer(message["method"], message["params"], inbox_.begin(id.dump()))}});
  } catch (const Cancelled&) {
    cause = {Code::RequestCancelled, "the request was cancelled"};
  } catch (const Refusal& thrown) {
    cause = thrown;
  } catch (const Json::exception& error) {
    cause = {Code::InvalidParams, error.what()};
  } catch (const std::exception& error) {
    cause = {Code::InternalError, error.what()};
  }
  if (is_request) return send(refusal(id, cause));
  send(
      {{"method", "window/logMessage"}, {"params", {{"type", 2}, {"message", "ignored a message: " + cause.message}}}});
}

Json Server::answer(const std::string& method, const Json& parameters, const std::atomic<bool>& cancel) {
  if (phase_ == Phase::Starting) {
    if (method != "initialize") throw Refusal{Code::ServerNotInitialized, "initialize comes first"};
    const ClientCapabilities capabilities = capabilities_in(parameters);
    buffers_.set_capabilities(capabilities);
    can_refresh_hints_ = capabilities.refreshes_hints;
    phase_ = Phase::Working;
    return introduction();
  }
  if (phase_ == Phase::ShutDown || method == "initialize")
    throw Refusal{Code::InvalidRequest, method + " is out of turn"};
  if (method == "shutdown") {
    phase_ = Phase::ShutDown;
    return nullptr;
  }
  static const std::map<std::string, Json (*)(const Analysis&, const Json&)> features = {
      {"textDocument/codeAction", code_actions},      {"textDocument/completion", completion},
      {"textDocument/signatureHelp", signature_help}, {"textDocument/definition", definition},
      {"textDocument/references", references},        {"textDocument/hover", hover},
      {"textDocument/inlayHint", inlay_hints}};
  const auto feature = features.find(method);
  if (feature == features.end()) throw Refusal{Code::MethodNotFound, "unknown method " + method};
  const std::string uri = parameters.at("textDocument").at("uri");
  if (!buffers_.all().contains(uri)) return nullptr;
  if (cancel) throw Cancelled();
  try {
    const bool while_typing = feature->second == completion || feature->second == signature_help;
    return while_typing ? feature->second(buffers_.prepare(uri), parameters)
                        : feature->second(buffers_.analyze(uri, cancel, true), parameters);
  } catch (const Failure&) {
    return nullptr;  // The buffer's diagnostic tells the cause.
  }
}

void Server::hear(const std::string& method, const Json& parameters) {
  if (method == "exit") ended_in_order_ = phase_ == Phase::ShutDown;
  if (phase_ != Phase::Working) return;
  if (method == "textDocument/didOpen") {
    const Json& document = parameters.at("textDocument");
    buffers_.set_language(document.at("uri"), document.value("languageId", ""));
    buffers_.put(document.at("uri"), document.at("text"), integer_in(document.at("version")));
  } else if (method == "textDocument/didChange") {
    change(parameters);
  } else if (method == "textDocument/didClose") {
    const std::string uri = parameters.at("textDocument").at("uri");
    buffers_.close(uri);
    send_diagnostics(uri, Json::array(), std::nullopt);
  } else if (method == "textDocument/didSave" || method.starts_with("workspace/didChange")) {
    refresh();
  }
}

void Server::change(const Json& parameters) {
  const std::string uri = parameters.at("textDocument").at("uri");
  if (!buffers_.all().contains(uri)) throw Refusal{Code::InvalidParams, uri + " is not open"};
  std::string text = buffers_.all().at(uri).text;
  for (const Json& edit : parameters.at("contentChanges")) {
    if (!edit.contains("range")) {
      text = edit.at("text");
      continue;
    }
    const Places places(text);
    const std::size_t start = places.offset_of(place_in(edit.at("range").at("start")));
    const std::size_t end = std::max(start, places.offset_of(place_in(edit.at("range").at("end"))));
    text.replace(start, end - start, edit.at("text").get<std::string>());
  }
  buffers_.put(uri, std::move(text), integer_in(parameters.at("textDocument").at("version")));
}

void Server::refresh() {
  if (phase_ != Phase::Working || !buffers_.refresh() || !can_refresh_hints_) return;
  send({{"id", ++requests_sent_}, {"method", "workspace/inlayHint/refresh"}});
}

void Server::publish() {
  if (phase_ != Phase::Working) return;
  for (auto& [uri, buffer] : buffers_.all()) {
    if (buffer.published) continue;
    Json list;
    try {
      list = diagnostics(buffers_.analyze(uri, inbox_.begin(std::nullopt), false), uri);
    } catch (const Cancelled&) {
      return;  // The change that waits is followed by another call.
    } catch (const std::exception& failure) {
      list = diagnostics_for_failure(failure.what());
    }
    buffer.published = true;
    send_diagnostics(uri, std::move(list), buffer.version);
  }
}

void Server::send_diagnostics(const std::string& uri, Json list, std::optional<std::int64_t> version) {
  Json parameters = {{"uri", uri}, {"diagnostics", std::move(list)}};
  if (version) parameters["version"] = *version;
  send({{"method", "textDocument/publishDiagnostics"}, {"params", std::move(parameters)}});
}

}  // namespace advisor::cli::lsp
