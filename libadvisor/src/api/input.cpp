#include "advisor/input.h"

#include <algorithm>

#include "api/guard.h"
#include "catalog/ddl_head.h"
#include "catalog/saved_ddl.h"
#include "embedded/extract.h"
#include "embedded/secrets.h"
#include "script/expand.h"
#include "script/notebook.h"
#include "script/readable.h"
#include "script/split.h"
#include "settings/definitions.h"
#include "settings/parse_value.h"
#include "settings/validate.h"
#include "source/wording.h"
#include "syntax/lexer.h"
#include "syntax/parse.h"

namespace advisor {
namespace {

/// For the keys of Hadoop and Tez that the planner reads and HiveConf does not list.
std::optional<std::string> expected_by_type(std::string_view name, std::string_view value) {
  const auto key = name.starts_with("hive.") ? std::nullopt : settings::Key::find(name);
  if (!key) return std::nullopt;
  const settings::KeyType type = key->descriptor().type;
  if (type == settings::KeyType::Flag && !settings::parse_boolean(value)) return "true or false";
  // Configuration.getLongBytes reads this one, with a unit such as `m`.
  const bool sized = key->name() == "dfs.blocksize" && settings::parse_size(std::string(value) + "b");
  if (type == settings::KeyType::Number && !sized && !settings::parse_long(value)) return "a plain number";
  return std::nullopt;
}

}  // namespace

std::optional<std::string> why_unreadable(std::string_view text) noexcept { return script::why_unreadable(text); }

std::optional<std::string> expected_instead(const Target& target, std::string_view key,
                                            std::string_view value) noexcept {
  using Kind = settings::Problem::Kind;
  if (syntax::has_placeholder(value)) return std::nullopt;
  const auto problem = settings::validate(settings::Settings(Options{.target = target}), key, value);
  if (!problem) return expected_by_type(key, value);
  if (problem->kind == Kind::NotBoolean) return "true or false";
  if (problem->kind == Kind::NotChoice && problem->fails) return source::listed(problem->choices, "or");
  if (problem->kind != Kind::NotNumber) return std::nullopt;
  return "a plain number (" + problem->expected + ")" +
         (problem->suggestion.empty() ? "" : ", such as " + problem->suggestion);
}

std::optional<std::string> setting_meant(const Target& target, std::string_view key,
                                         const std::vector<std::string>& allowed) noexcept {
  const auto problem = settings::validate(settings::Settings(Options{.target = target}), key, std::nullopt);
  if (!problem || problem->kind == settings::Problem::Kind::OtherVersion || problem->suggestion.empty() ||
      settings::is_among(allowed, key))
    return std::nullopt;
  return problem->suggestion;
}

bool is_hive_notebook(std::string_view text) noexcept {
  bool found = false;
  api::guarded([&] { found = script::is_notebook(text); });
  return found;
}

bool holds_ddl(const Target& target, std::string_view text) noexcept {
  using Verb = catalog::DdlHead::Verb;
  bool found = false;
  api::guarded([&] {
    const auto unframed = catalog::script_from_saved_ddl(text);
    if (unframed) text = *unframed;
    script::Splitter splitter(text, target.client);
    script::Expander expander(target, [](auto, auto) { return std::nullopt; });
    for (const script::Chunk* chunk = nullptr; !found && (chunk = splitter.next()) != nullptr;) {
      if (chunk->range.empty() || chunk->kind != script::Kind::Sql) continue;
      const script::ExpandedStatement statement = expander.expand(*chunk, text);
      const auto head = catalog::read_head(statement.text);
      if (!head || head->temporary || (head->verb != Verb::Create && head->verb != Verb::Alter)) continue;
      found = std::ranges::any_of(syntax::kAnyRelease, [&](const syntax::ParseOptions& options) {
        const auto error = syntax::parse(statement.text, options).error;
        return !error || error->kind == syntax::ParseError::Kind::Template;
      });
    }
  });
  return found;
}

bool embeds_hiveql(const Document& file) noexcept {
  bool found = false;
  api::guarded([&] { found = !script::why_unreadable(file.text) && !embedded::extract(file).snippets.empty(); });
  return found;
}

std::string without_secrets(const Document& file) noexcept {
  const embedded::Host host = embedded::host_of(file.path, file.text);
  return host == embedded::Host::None || host == embedded::Host::Quoted ? file.text : embedded::mask_secrets(file.text);
}

}  // namespace advisor
