#include "project/workspace.h"

#include <algorithm>
#include <set>
#include <utility>

#include "system/files.h"
#include "system/walk.h"

namespace advisor::cli {

std::string Script::label() const { return path == kStandardInput ? "<stdin>" : path; }

std::optional<std::string> find_above(std::string folder, std::string_view name) {
  while (!exists(join(folder, name))) {
    if (folder == parent(folder)) return std::nullopt;
    folder = parent(folder);
  }
  return folder;
}

Workspace::Workspace(Flags flags) : flags_(std::move(flags)) {}

const Project& Workspace::open(const std::string& root, const std::optional<std::string>& configuration,
                               bool searched) {
  std::unique_ptr<Project>& project = projects_[{root, searched}];
  if (!project) {
    project = std::make_unique<Project>(root, searched,
                                        configuration ? read_configuration(*configuration) : Configuration(), flags_);
  }
  return *project;
}

const Project& Workspace::project_of(const std::string& folder) {
  const Project*& project = by_folder_[folder];
  if (project) return *project;
  if (flags_.configuration) {
    project = &open(canonical(parent(absolute(*flags_.configuration))), flags_.configuration, !folder.empty());
  } else if (const auto root = folder.empty() ? std::nullopt : find_above(folder, kConfigurationName)) {
    project = &open(*root, shortest(join(*root, kConfigurationName)), true);
  } else {
    const auto repository = folder.empty() ? std::nullopt : find_above(folder, ".git");
    project = &open(repository.value_or(absolute(".")), std::nullopt, repository.has_value());
  }
  return *project;
}

Script Workspace::script(const std::string& path) {
  if (path == kStandardInput) return {path, "<stdin>", &project_of("")};
  const std::size_t name_start = path.rfind('/') + 1;
  std::string& folder = canonical_folders_[path.substr(0, name_start)];
  if (folder.empty()) folder = canonical(path.substr(0, name_start) + ".");
  const Project& project = project_of(folder);
  return {path, project.name_of(join(folder, path.substr(name_start))), &project};
}

Workspace::Found Workspace::find_scripts(const std::vector<std::string>& paths, bool force_exclude) {
  Found found;
  std::set<std::pair<const Project*, std::string>> seen;
  const auto add = [&](Script added) {
    if (seen.emplace(added.project, added.name).second) found.scripts.push_back(std::move(added));
  };
  const auto excluded = [](const Script& candidate) { return candidate.project->excludes(candidate.name); };
  for (std::string path : paths) {
    while (path.size() > 2 && path.starts_with("./") && path[2] != '/' && path != "./-") path.erase(0, 2);
    if (!is_folder(path)) {
      if (Script named = script(path); !force_exclude || !excluded(named)) add(std::move(named));
      continue;
    }
    // Naming an excluded folder asks for what is in it.
    const bool heed_excludes = force_exclude || !excluded(script(canonical(path)));
    const auto file = [&](const std::string& file_path) {
      Script candidate = script(file_path);
      if (candidate.project->includes(candidate.name) && !(heed_excludes && excluded(candidate)))
        add(std::move(candidate));
    };
    walk(path == "./" ? "." : path,
         {.file = file,
          .enter = [&](const std::string& folder) { return !heed_excludes || !excluded(script(folder)); },
          .trouble = [&](const std::string& message) { found.troubles.push_back(message); }});
  }
  std::ranges::sort(found.scripts, {}, &Script::path);
  return found;
}

const Catalog& Workspace::catalog(const Project& project) {
  const auto found = catalogs_.find(&project);
  return found != catalogs_.end() ? found->second : catalogs_.emplace(&project, project.read_catalog()).first->second;
}

}  // namespace advisor::cli
