#include "embedded/client_arguments.h"

#include <algorithm>
#include <string>

namespace advisor::embedded {
namespace {

std::string word_text(const Value& word) { return word.only() != nullptr ? word.only()->resolved() : "{{?}}"; }

/// The clients' parser of options takes them off, and programs that start a client without a shell rely on that.
Value without_outer_quotes(Value value) {
  for (Text& text : value.texts) {
    const std::string& all = text.str();
    if (all.size() >= 2 && all.starts_with('"') && all.ends_with('"')) text = text.slice(1, all.size() - 1);
  }
  return value;
}

}  // namespace

ClientArguments read_client_arguments(std::span<const Value> words) {
  ClientArguments arguments;
  Invocation& invocation = arguments.invocation;
  for (std::size_t i = 0; i < words.size(); ++i) {
    const Text* word = words[i].only();
    if (word == nullptr || !word->str().starts_with('-')) continue;
    const std::string_view spelled = word->str();
    const std::size_t start = std::min(spelled.find_first_not_of('-'), spelled.size());
    const bool glued = spelled.size() > 2 && spelled[1] == 'e' && opens_statement(spelled.substr(2));
    const std::size_t end = glued ? 2 : std::min(spelled.find('='), spelled.size());
    const std::string_view option = spelled.substr(start, end - start);
    const auto operand = [&] {
      if (end < spelled.size()) return Value::of(word->slice(glued ? end : end + 1, spelled.size()));
      return i + 1 < words.size() ? words[++i] : Value();
    };
    if (option == "e") {
      arguments.queries.push_back(without_outer_quotes(operand()));
    } else if (option == "f") {
      arguments.files.push_back(operand());
    } else if (option == "i") {
      arguments.init_files.push_back(operand());
    } else if (option == "database") {
      invocation.database = word_text(operand());
    } else if (option == "u") {
      invocation.connect(word_text(operand()));
    } else if (option == "d" || option == "define" || option == "hivevar" || option == "hiveconf") {
      const std::string pair = word_text(operand());
      const std::size_t equals = pair.find('=');
      if (equals == std::string::npos) continue;
      Invocation::assign(option == "hiveconf" ? invocation.settings : invocation.variables, pair.substr(0, equals),
                         pair.substr(equals + 1));
    }
  }
  return arguments;
}

}  // namespace advisor::embedded
