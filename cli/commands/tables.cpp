#include <algorithm>
#include <array>

#include "advisor/render.h"
#include "commands/batch.h"
#include "commands/commands.h"
#include "system/files.h"
#include "system/terminal.h"

namespace advisor::cli {

Exit run_tables(const Arguments& arguments) {
  Workspace workspace(arguments.flags);
  const std::string place = arguments.paths.empty() ? "." : arguments.paths.front();
  if (!exists(place)) throw Failure(place, "no such file or folder");
  const Project& project = workspace.project_of(is_folder(place) ? canonical(place) : parent(canonical(place)));
  std::vector<TableInfo> tables = workspace.catalog(project).tables();
  for (TableInfo& table : tables) {
    for (std::optional<Location>* location : {&table.declared_at, &table.described_at}) {
      if (*location) (*location)->path = shortest(project.path_of((*location)->path));
    }
  }
  Run run = project.setup_of("").run;
  run.color = wants_color(arguments.color);
  print(render_tables(tables, arguments.format == "json" ? TablesFormat::Json : TablesFormat::Text, run));
  return Exit::Clean;
}

Exit run_stats_script(const Arguments& arguments) {
  if (!arguments.name.empty()) {
    print(metastore_script(arguments.name == "mysql" ? Metastore::MySql : Metastore::Postgres));
    return Exit::Clean;
  }
  Flags flags = arguments.flags;
  flags.awaits_statistics = true;
  Batch batch(flags, arguments.paths);
  const std::vector<Report> reports = batch.report({.findings = false, .tables = true});
  for (const Report& report : reports) {
    for (const Finding& finding : report.findings) {
      // A statement that Hive refuses for another cause is read, and its tables are asked about.
      constexpr std::array kUnread{"syntax-error", "version-mismatch", "not-analyzed", "missing-source",
                                   "internal-error"};
      if (std::ranges::count(kUnread, finding.rule) == 0) continue;
      tell(report.document.path + ":" + std::to_string(finding.range.start.line) + ": left out: " + finding.message);
    }
  }
  print(statistics_script(reports));
  return batch.exit() == Exit::Trouble ? Exit::Trouble : Exit::Clean;
}

}  // namespace advisor::cli
