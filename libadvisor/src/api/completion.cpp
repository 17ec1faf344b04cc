#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "advisor/assist.h"
#include "api/cursor.h"
#include "api/guard.h"
#include "logical/bind/signatures.h"
#include "settings/definitions.h"
#include "source/ascii.h"
#include "source/distributions.h"

namespace advisor {
namespace {

using Offered = Completion::Kind;

bool is_keyword_among(std::string_view word, std::initializer_list<std::string_view> keywords) {
  return std::ranges::any_of(keywords, [&](std::string_view each) { return source::iequals(word, each); });
}

class Completer {
 public:
  Completer(const api::Cursor& cursor, std::vector<Completion>& items)
      : cursor_(cursor),
        tables_(cursor.statement.before.catalog),
        target_(cursor.statement.before.settings.target()),
        items_(items) {}

  /// Returns whether the items are whole keys, dots included.
  bool settings() {
    const script::Assignment& assignment = *cursor_.statement.source.assignment;
    if (assignment.scope != script::Assignment::Scope::Configuration) return false;
    if (assignment.key.find(api::kCursorName) != std::string::npos) {
      for (std::string& key : settings::all_keys(target_)) {
        const settings::Definition* definition = settings::find_definition(target_, key);
        items_.push_back({Offered::Setting, std::move(key), definition ? std::string(definition->default_value) : ""});
      }
      return true;
    }
    const settings::Definition* definition = settings::find_definition(target_, assignment.key);
    if (definition == nullptr) return false;
    for (const auto value : source::split(definition->type == "boolean" ? "true,false" : definition->choices, ',')) {
      if (!value.empty()) items_.push_back({Offered::Value, std::string(value)});
    }
    return false;
  }

  void names() {
    if (cursor_.tokens[cursor_.token].kind != syntax::TokenKind::Word) return;
    const bool qualified = cursor_.spelling(cursor_.token - 1) == ".";
    const std::string qualifier = qualified ? syntax::normalize_name(cursor_.spelling(cursor_.token - 2)) : "";
    if (starts_table(cursor_.token - (qualified ? 2 : 0))) return tables(qualifier);
    columns(qualifier);
    if (!qualified) functions();
  }

 private:
  bool starts_table(std::size_t index) const {
    return is_keyword_among(cursor_.spelling(index - 1),
                            {"from", "join", "table", "into", "update", "describe", "desc", "formatted", "partitions"});
  }

  std::string spelled(std::string_view name) const { return syntax::quote_name(name, language_release(target_)); }

  void tables(const std::string& database) {
    std::set<std::string> names;
    for (std::string& name : tables_.project().names()) names.insert(std::move(name));
    for (const analysis::AnalyzedStatement& each : cursor_.script.statements) {
      for (const std::string& name : each.writes) {
        if (tables_.find(name)) names.insert(name);
      }
    }
    for (const std::string_view name : names) {
      const std::string_view own = name.substr(0, name.find('.'));
      const std::string table = spelled(name.substr(own.size() + 1));
      if (syntax::has_placeholder(name) || (!database.empty() && own != database)) continue;
      const bool at_hand = !database.empty() || own == tables_.current_database();
      items_.push_back({Offered::Table, at_hand ? table : spelled(own) + "." + table});
    }
  }

  /// The types of the columns of the tables that the text names, whether or not it parses.
  std::map<std::string, std::string> named_columns(const std::string& qualifier) const {
    std::map<std::string, std::string> types;
    for (std::size_t at = 1; at < cursor_.tokens.size(); ++at) {
      if (!starts_table(at)) continue;
      const bool dotted = cursor_.spelling(at + 1) == ".";
      const std::size_t last = at + (dotted ? 2 : 0);
      const auto name = [&](std::size_t index) {
        return index < cursor_.tokens.size() ? syntax::normalize_name(cursor_.spelling(index)) : "";
      };
      const auto table = tables_.find(dotted ? name(at) : "", name(last));
      const std::string alias = name(last + (name(last + 1) == "as" ? 2 : 1));
      if (!table || (!qualifier.empty() && qualifier != alias && qualifier != table->name)) continue;
      for (const catalog::Column& column : table->columns) types.emplace(column.name, to_string(column.type));
      for (const catalog::Column& key : table->partition_keys) types.emplace(key.name, to_string(key.type));
    }
    return types;
  }

  /// Where the binder misses the cursor's name, it has listed what is in scope.
  void columns(const std::string& qualifier) {
    std::map<std::string, std::string> types = named_columns(qualifier);
    const auto& refusals = cursor_.statement.refusals;
    const auto missed = std::ranges::find(refusals, api::kCursorName, &logical::Refusal::missing_column);
    if (missed == refusals.end()) {
      for (auto& [name, type] : types) items_.push_back({Offered::Column, spelled(name), std::move(type)});
      return;
    }
    for (const std::string& name : std::set(missed->columns_in_scope.begin(), missed->columns_in_scope.end()))
      items_.push_back({Offered::Column, spelled(name), types[name]});
  }

  void functions() {
    std::set<std::string> names;
    for (std::string& name : logical::binding::function_names(language_release(target_))) names.insert(std::move(name));
    for (const std::string& name : tables_.project().listed_functions()) names.insert(name);
    for (const std::string& name : names) {
      if (!name.empty() && source::is_letter(name.front())) items_.push_back({Offered::Function, name});
    }
  }

  const api::Cursor& cursor_;
  const catalog::Catalog& tables_;
  Target target_;
  std::vector<Completion>& items_;
};

}  // namespace

Completions complete(const Document& document, std::uint32_t offset, const Catalog& catalog,
                     const Options& options) noexcept {
  const std::string_view text = document.text;
  offset = std::min(offset, static_cast<std::uint32_t>(text.size()));
  source::Range word{offset, offset};
  while (word.begin > 0 && source::is_word(text[word.begin - 1])) --word.begin;
  while (word.end < text.size() && source::is_word(text[word.end])) ++word.end;
  Completions found{word.begin};
  api::guarded([&] {
    api::visit_cursor(document, word, catalog, options, [&](const api::Cursor& cursor) {
      Completer completer(cursor, found.items);
      if (cursor.statement.source.kind == script::Kind::Sql) completer.names();
      if (!cursor.statement.source.assignment || !completer.settings()) return;
      while (found.start > 0 && (source::is_word(text[found.start - 1]) || text[found.start - 1] == '.')) --found.start;
    });
  });
  return found;
}

}  // namespace advisor
