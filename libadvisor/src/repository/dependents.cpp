#include "repository/dependents.h"

#include <algorithm>
#include <utility>

#include "repository/mentions.h"

namespace advisor::repository {
namespace {

using Verb = DdlStatement::Verb;

// Views of views, and tables made from those, are followed this far.
constexpr int kMostRounds = 8;

std::set<std::string> tables_defined_in(const Repository& repository, std::span<const std::string> paths) {
  const auto defines = [](const DdlStatement& each) {
    return each.verb == Verb::Alter || (each.verb == Verb::Create && !each.temporary);
  };
  std::set<std::string> tables;
  for (const std::string& path : paths) {
    for (const auto& [name, statements] : repository.ddl->outline(path)) {
      if (std::ranges::any_of(statements, defines) && statements.back().verb != Verb::Drop) tables.insert(name);
    }
  }
  return tables;
}

/// A table with a list of its own columns stays as it is, and so does what reads it.
bool takes_columns_from(const WordSet& tables, const DdlStatement& statement) {
  const std::string& text = statement.deferred->source.text;
  return statement.verb == Verb::Create && (statement.view_or_like || text.find('*') != std::string::npos) &&
         tables.found_in(text);
}

}  // namespace

Dependents dependents_of(const Repository& repository, std::span<const std::string> paths) {
  Dependents found;
  std::set<std::string> fresh = tables_defined_in(repository, paths);
  std::set<std::string_view> seen(paths.begin(), paths.end());
  const auto is_seen = [&](const auto& file) { return seen.contains(file->path); };
  if (std::ranges::all_of(repository.files, is_seen)) return {std::move(fresh)};
  for (int round = 0; round < kMostRounds && !fresh.empty(); ++round) {
    std::set<std::string> tables = std::exchange(fresh, {});
    found.tables.insert(tables.begin(), tables.end());
    std::erase_if(tables, [&](const std::string& name) { return repository.ddl->is_unknown_to_all(name); });
    const WordSet words = words_for(repository, tables);
    for (const auto& file : files_naming(repository, tables)) {
      if (seen.insert(file->path).second) found.files.push_back(file);
      for (const auto& [name, statements] : repository.ddl->outline(file->path)) {
        const auto derives = [&](const DdlStatement& each) { return takes_columns_from(words, each); };
        if (!found.tables.contains(name) && std::ranges::any_of(statements, derives)) fresh.insert(name);
      }
    }
  }
  return found;
}

}  // namespace advisor::repository
