#include "catalog/ddl_outline.h"

#include <utility>

#include "script/command.h"
#include "script/expand.h"
#include "script/split.h"
#include "source/ascii.h"
#include "syntax/lexer.h"

namespace advisor::catalog {
namespace {

class Outliner {
 public:
  explicit Outliner(const Options& options) : options_(options), settings_(options), database_(options.database) {}

  DdlOutline run(std::string_view file) {
    script::Splitter splitter(file, options_.target.client);
    script::Expander expander(options_.target,
                              [this](auto form, std::string_view name) { return look_up(form, name); });
    while (const script::Chunk* chunk = splitter.next()) {
      if (chunk->range.empty()) continue;
      if (chunk->kind == script::Kind::Reset) settings_.reset();
      if (chunk->kind == script::Kind::Set) assign(expander.expand(*chunk, file));
      if (chunk->kind == script::Kind::Sql && may_define(chunk->range.of(file))) add(expander.expand(*chunk, file));
    }
    return std::move(outline_);
  }

 private:
  static bool may_define(std::string_view statement) {
    const std::string word = source::lower(script::first_word(statement));
    return word == "create" || word == "alter" || word == "drop" || word == "use";
  }

  std::optional<std::string_view> look_up(script::VariableUse::Form form, std::string_view name) const {
    constexpr std::string_view kSetting = "hiveconf:";
    constexpr std::string_view kVariable = "hivevar:";
    if (name.starts_with(kSetting)) return settings_.raw(name.substr(kSetting.size()));
    const std::string key(name.starts_with(kVariable) ? name.substr(kVariable.size()) : name);
    if (const auto set = variables_.find(key); form == script::VariableUse::Form::Hive && set != variables_.end()) {
      return set->second;
    }
    const auto given = options_.variables.find(key);
    return given == options_.variables.end() ? std::nullopt : std::optional<std::string_view>(given->second);
  }

  void assign(const script::Statement& statement) {
    using enum script::Assignment::Scope;
    const auto& set = statement.assignment;
    if (!set || !set->value) return;
    if (set->scope == Variable) variables_[set->key] = *set->value;
    if (set->scope == System) variables_["system:" + set->key] = *set->value;
    if (set->scope == Configuration) settings_.set({set->key, set->value, Origin::Script, {}, set->unknown});
  }

  std::string qualify(const WrittenName& written) const {
    if (syntax::has_placeholder(written.name)) return {};
    return (written.database.empty() ? database_ : written.database) + "." + written.name;
  }

  void add(script::Statement statement) {
    const auto head = read_head(statement.text);
    if (!head) return;
    if (head->verb == DdlHead::Verb::Use) {
      database_ = head->object.name;
      return;
    }
    DdlStatement ddl{.verb = head->verb,
                     .temporary = head->temporary,
                     .conditional = head->conditional,
                     .object = qualify(head->object),
                     .renamed_to = head->renamed_to ? qualify(*head->renamed_to) : "",
                     .text = std::move(statement.text),
                     .range = statement.range,
                     .database = database_,
                     .settings = settings_};
    if (!ddl.renamed_to.empty()) outline_[ddl.renamed_to].push_back(ddl);
    if (!ddl.object.empty()) outline_[ddl.object].push_back(std::move(ddl));
  }

  const Options& options_;
  settings::Settings settings_;
  std::string database_;
  std::map<std::string, std::string> variables_;
  DdlOutline outline_;
};

}  // namespace

DdlOutline outline_ddl(std::string_view file, const Options& options) {
  return file.size() > script::kMaxFileBytes ? DdlOutline{} : Outliner(options).run(file);
}

}  // namespace advisor::catalog
