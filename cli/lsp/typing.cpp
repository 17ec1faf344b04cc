#include "lsp/typing.h"

#include <algorithm>
#include <array>
#include <nlohmann/json.hpp>

#include "advisor/assist.h"

namespace advisor::cli::lsp {
namespace {

std::uint32_t cursor_in(const Places& places, const Json& parameters) {
  return static_cast<std::uint32_t>(places.offset_of(place_in(parameters.at("position"))));
}

Json signature(const std::string& function, const CallForm& form, bool with_offsets) {
  std::string label = function + "(";
  Json parameters = Json::array();
  for (const std::string& parameter : form.parameters) {
    if (!parameters.empty()) label += ", ";
    const Json offsets = Json::array({label.size(), label.size() + parameter.size()});
    parameters.push_back({{"label", with_offsets ? offsets : Json(parameter)}});
    label += parameter;
  }
  label += form.repeats ? ", ...)" : ")";
  return {{"label", form.result.empty() ? label : label + ": " + form.result}, {"parameters", std::move(parameters)}};
}

}  // namespace

Json completion(const Analysis& analysis, const Json& parameters) {
  // The protocol's Field, Struct, Function, Property and Value.
  constexpr std::array kKinds{5, 22, 3, 10, 12};
  const Document& document = analysis.report.document;
  const Places places(document.text);
  const std::uint32_t cursor = cursor_in(places, parameters);
  const Completions found = complete(document, cursor, analysis.catalog, analysis.options);
  const Json replaced = range(places, found.start, cursor);
  Json items = Json::array();
  for (const Completion& each : found.items) {
    const auto kind = static_cast<std::size_t>(each.kind);
    std::string name = each.text;
    std::erase_if(name, [](char c) { return c == '`' || c == '\\'; });
    items.push_back({{"label", name},
                     {"kind", kKinds.at(kind)},
                     {"detail", each.detail},
                     {"sortText", std::to_string(kind) + name},
                     {"textEdit", {{"range", replaced}, {"newText", each.text}}}});
  }
  return items;
}

Json signature_help(const Analysis& analysis, const Json& parameters) {
  const Document& document = analysis.report.document;
  const auto help =
      help_with_call(document, cursor_in(Places(document.text), parameters), analysis.catalog, analysis.options);
  if (!help) return nullptr;
  Json signatures = Json::array();
  for (const CallForm& form : help->forms)
    signatures.push_back(signature(help->function, form, analysis.capabilities.parameter_offsets));
  const auto reaches = [&](const CallForm& form) { return form.parameters.size() > help->argument; };
  const auto active = std::find_if(help->forms.begin(), help->forms.end() - 1, reaches);
  const bool past_last = active->repeats && !reaches(*active) && !active->parameters.empty();
  return {{"signatures", std::move(signatures)},
          {"activeSignature", active - help->forms.begin()},
          {"activeParameter", past_last ? active->parameters.size() - 1 : help->argument}};
}

}  // namespace advisor::cli::lsp
