#include "embedded/oozie.h"

#include <algorithm>
#include <charconv>
#include <cstring>
#include <pugixml.hpp>
#include <utility>

#include "embedded/client_arguments.h"
#include "source/ascii.h"
#include "source/utf8.h"

namespace advisor::embedded {
namespace {

constexpr std::size_t kLongestProperty = 4096;

std::string_view local_name(pugi::xml_node node) {
  const std::string_view name = node.name();
  return name.substr(name.find(':') + 1);
}

std::string entity_meaning(std::string_view name) {
  constexpr std::pair<std::string_view, char> kNamed[] = {
      {"lt", '<'}, {"gt", '>'}, {"amp", '&'}, {"quot", '"'}, {"apos", '\''}};
  for (const auto& [known, meaning] : kNamed) {
    if (name == known) return {meaning};
  }
  if (!name.starts_with('#')) return {};
  const bool hexadecimal = name.starts_with("#x");
  std::uint32_t code = 0;
  std::from_chars(name.data() + (hexadecimal ? 2 : 1), name.data() + name.size(), code, hexadecimal ? 16 : 10);
  return code == 0 || code == Text::kVariable ? "" : source::utf8_of(code);
}

/// Puts properties in place of `${name}`. A call of a function is unknown.
Text with_properties(const Text& text, const Properties& properties) {
  const std::string_view all = text.str();
  Text out;
  for (std::size_t at = 0; at < all.size();) {
    const std::size_t begin = std::min(all.find("${", at), all.size());
    const std::size_t end = std::min(all.find('}', begin), all.size() - 1) + 1;
    out.copy(text, at, begin);
    if (begin == all.size()) break;
    std::string_view name = source::trim(all.substr(begin + 2, end - std::min(end, begin + 3)));
    if (name.starts_with("wf:conf(") && name.size() > 11) name = name.substr(9, name.size() - 11);
    const auto known = properties.find(std::string(name));
    out.variable(text, begin, end, std::nullopt, name, known != properties.end() ? known->second : std::nullopt);
    at = end;
  }
  return out;
}

class Workflow {
 public:
  Workflow(const Text& file, Properties properties, Collector& collector)
      : file_(file), properties_(std::move(properties)), collector_(collector) {
    // Unconverted, each text lies in the buffer where it does in the file.
    const std::string& text = file.str();
    if (!document_.load_buffer(text.data(), text.size(), pugi::parse_cdata, pugi::encoding_utf8)) document_.reset();
  }

  Properties defaults() const { return properties_in(document_.document_element()); }

  std::vector<Application> run() && {
    for (const pugi::xml_node part : document_.document_element().children()) {
      if (local_name(part) != "parameters") continue;
      for (auto& [name, value] : properties_in(part)) properties_.emplace(name, std::move(value));
    }
    visit(document_.document_element());
    return std::move(children_);
  }

 private:
  static pugi::xml_node child(pugi::xml_node parent, std::string_view name) {
    return parent.find_child([&](pugi::xml_node node) { return local_name(node) == name; });
  }

  Text text_of(pugi::xml_node element) const {
    Text text;
    for (const pugi::xml_node part : element.children()) {
      if (part.type() != pugi::node_pcdata && part.type() != pugi::node_cdata) continue;
      auto at = static_cast<std::size_t>(part.offset_debug());
      const std::string_view all = std::string_view(file_.str()).substr(0, at + std::strlen(part.value()));
      if (part.type() == pugi::node_cdata)
        text.copy(file_, std::exchange(at, all.size()), all.size(), Quoting::Verbatim);
      for (std::size_t end = 0; at < all.size(); at = end) {
        constexpr std::size_t kLongestEntity = 12;
        const std::size_t length = all[at] == '&' ? all.substr(at, kLongestEntity).find(';') : std::string_view::npos;
        const std::string meaning =
            length == std::string_view::npos ? "" : entity_meaning(all.substr(at + 1, length - 1));
        end = meaning.empty() ? std::min(all.find('&', at + 1), all.size()) : at + length + 1;
        meaning.empty() ? text.copy(file_, at, end, Quoting::Xml)
                        : text.unescape(file_, at, end, meaning, Quoting::Xml);
      }
    }
    collector_.spend(text.weight());
    return text;
  }

  std::string string_of(pugi::xml_node element) const {
    std::string text(source::trim(with_properties(text_of(element), properties_).resolved()));
    collector_.spend(text.size());
    return text;
  }

  Properties properties_in(pugi::xml_node configuration) const {
    Properties found;
    for (const pugi::xml_node property : configuration.children()) {
      const pugi::xml_node value = child(property, "value");
      if (value) Invocation::assign(found, string_of(child(property, "name")), string_of(value));
    }
    return found;
  }

  void visit(pugi::xml_node element) {
    const Collector::Nested nested(collector_);
    const std::string_view name = local_name(element);
    if (name == "hive" || name == "hive2") return action(element, name == "hive" ? Client::Cli : Client::Beeline);
    if (const pugi::xml_node path = child(element, "app-path")) {
      Application started{string_of(path), properties_in(child(element, "configuration"))};
      if (name != "sub-workflow" || child(element, "propagate-configuration")) {
        started.properties.insert(properties_.begin(), properties_.end());
      }
      collector_.spend(started.properties.size() * sizeof(Value));
      return children_.push_back(std::move(started));
    }
    for (const pugi::xml_node part : element.children()) visit(part);
  }

  void action(pugi::xml_node element, Client client) {
    std::vector<Value> words;
    const auto add_word = [&](std::string_view word) {
      words.push_back(Value::of(Text(word, {0, static_cast<std::uint32_t>(word.size())})));
    };
    for (const pugi::xml_node part : element.children()) {
      const std::string_view name = local_name(part);
      if (name == "param" || name == "jdbc-url") add_word(name == "param" ? "--hivevar" : "-u");
      if (name == "param" || name == "jdbc-url" || name == "argument") add_word(string_of(part));
    }
    Invocation invocation = read_client_arguments(words).invocation;
    invocation.client = client;
    // Those of a `hive2` action configure only the job that runs Beeline.
    if (client == Client::Cli) invocation.settings.merge(properties_in(child(element, "configuration")));
    if (const pugi::xml_node script = child(element, "script")) {
      add_word(string_of(script));
      collector_.launch(words.back(), invocation);
    }
    if (const pugi::xml_node query = child(element, "query")) {
      Properties values = invocation.variables;
      values.insert(properties_.begin(), properties_.end());
      collector_.run(Value::of(with_properties(text_of(query), values)), invocation);
    }
  }

  const Text& file_;
  pugi::xml_document document_;
  Properties properties_;
  Collector& collector_;
  std::vector<Application> children_;
};

}  // namespace

std::vector<Application> read_oozie(const Text& file, Properties properties, Collector& collector) {
  return Workflow(file, std::move(properties), collector).run();
}

Properties read_defaults(std::string_view file) {
  Collector unused(file);
  const Text text(file, {0, static_cast<std::uint32_t>(file.size())});
  return Workflow(text, {}, unused).defaults();
}

Properties read_properties(std::string_view file) {
  std::map<std::string, std::string> written;
  std::string line;
  for (std::string_view part : source::split(file, '\n')) {
    part = source::trim(part);
    if (line.empty() && (part.starts_with('#') || part.starts_with('!'))) continue;
    line += part;
    if (line.ends_with('\\')) {
      line.pop_back();
      continue;
    }
    if (const std::size_t sign = line.find_first_of("=:"); sign != std::string::npos) {
      const std::string_view whole = line;
      written[std::string(source::trim(whole.substr(0, sign)))] = source::trim(whole.substr(sign + 1));
    }
    line.clear();
  }
  // Each round resolves one more level of references. What is left refers to itself.
  constexpr int kRounds = 8;
  Properties properties;
  for (int round = 0; round < kRounds; ++round) {
    const Properties before = properties;
    for (const auto& [name, value] : written) {
      const Text text(value, {0, static_cast<std::uint32_t>(std::min(value.size(), kLongestProperty))});
      std::string resolved = with_properties(text, before).resolved();
      Invocation::assign(properties, name,
                         std::max(value.size(), resolved.size()) > kLongestProperty ? "{{?}}" : std::move(resolved));
    }
    if (properties == before) break;
  }
  return properties;
}

}  // namespace advisor::embedded
