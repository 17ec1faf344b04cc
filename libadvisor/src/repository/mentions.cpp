#include "repository/mentions.h"

#include "repository/paths.h"
#include "source/ascii.h"

namespace advisor::repository {

WordSet words_for(const Repository& repository, const std::set<std::string>& tables) {
  WordSet words;
  for (const std::string& table : tables) words.add(catalog::unqualified(table));
  const WordSet names = words;
  for (const auto& [name, value] : repository.ddl->options().variables) {
    if (names.found_in(value)) words.add(std::string_view(name).substr(name.rfind(':') + 1));
  }
  return words;
}

Files files_naming(const Repository& repository, const std::set<std::string>& tables) {
  const WordSet words = words_for(repository, tables);
  std::set<const Document*> naming;
  const std::vector<WordFilter>& filters = repository.word_filters();
  for (std::size_t i = 0; i < filters.size(); ++i) {
    if (filters[i].holds_any(repository.files[i]->text, words)) naming.insert(repository.files[i].get());
  }
  std::set<std::string> started;
  const Files& hosts = repository.launchers->hosts();
  for (std::size_t host = 0; host < hosts.size(); ++host) {
    if (!naming.contains(hosts[host].get())) continue;
    for (std::string& path : repository.launchers->started_by(host)) started.insert(std::move(path));
  }
  Files files;
  for (const auto& file : repository.files) {
    if (naming.contains(file.get()) || started.contains(file->path)) files.push_back(file);
  }
  return files;
}

const Document* program_replacing(const Repository& repository, std::string_view script, std::string_view word) {
  const std::string name(word);
  for (const auto& host : repository.launchers->hosts()) {
    if (folder_of(host->path) == folder_of(script) &&
        source::holds_any(host->text, {"replace(\"" + name + '"', "replace('" + name + '\'', "s/" + name + '/'}))
      return host.get();
  }
  return nullptr;
}

}  // namespace advisor::repository
