#include "lsp/features.h"

#include <algorithm>
#include <cctype>
#include <nlohmann/json.hpp>
#include <set>

#include "advisor/render.h"
#include "advisor/review.h"
#include "advisor/text.h"
#include "system/text.h"

namespace advisor::cli::lsp {
namespace {

constexpr std::string_view kQuickFix = "quickfix";
constexpr std::string_view kFixAll = "source.fixAll.hive-advisor";

// Each keystroke sends every diagnostic again. Members are assigned, since lists in braces are much slower.
Json position(Place place) {
  Json json;
  json["line"] = place.line;
  json["character"] = place.character;
  return json;
}

Json range(const Places& places, const Range& of) { return lsp::range(places, of.start.offset, of.end.offset); }

/// Both ends count, since a cursor stands between characters.
struct Selection {
  std::size_t start;
  std::size_t end;

  bool touches(const Range& other) const { return start <= other.end.offset && other.start.offset <= end; }
};

Selection selection_in(const Places& places, const Json& parameters) {
  const auto offset = [&](const Json& written) { return places.offset_of(place_in(written)); };
  if (parameters.contains("position")) return {offset(parameters.at("position")), offset(parameters.at("position"))};
  return {offset(parameters.at("range").at("start")), offset(parameters.at("range").at("end"))};
}

std::string uri_in(const Json& parameters) { return parameters.at("textDocument").at("uri"); }

int severity_number(Severity severity) {
  if (severity == Severity::Error) return 1;
  return severity == Severity::Warning ? 2 : 3;
}

/// Null if the file cannot be read.
Json location_in(const Project& project, const Location& location) {
  const std::optional<Document> file = project.read(location.path);
  if (!file) return nullptr;
  return {{"uri", uri_of_path(project.path_of(location.path))}, {"range", range(Places(file->text), location.range)}};
}

Json diagnostic(const Finding& finding, const Places& places, const std::string& uri, const Analysis& analysis) {
  const Project& project = *analysis.project;
  std::string message = finding.help.empty() ? finding.message : finding.message + '\n' + finding.help;
  Json related = Json::array();
  for (const Related& note : finding.related) {
    if (!analysis.capabilities.related_places) {
      message += '\n' + (note.file.empty() ? "line " : note.file + ":") + std::to_string(note.range.start.line) + ": " +
                 note.message;
      continue;
    }
    Json location = note.file.empty() ? Json{{"uri", uri}, {"range", range(places, note.range)}}
                                      : location_in(project, {note.file, note.range});
    if (!location.is_null()) related.push_back({{"location", std::move(location)}, {"message", note.message}});
  }
  Json json;
  json["range"] = range(places, finding.range);
  json["severity"] = severity_number(finding.severity);
  json["code"] = finding.rule;
  json["source"] = "hive-advisor";
  json["message"] = std::move(message);
  json["relatedInformation"] = std::move(related);
  return json;
}

/// A kind also stands for the kinds below it.
bool asks_for(const Json& parameters, std::string_view kind) {
  const Json& context = parameters.at("context");
  if (!context.contains("only") || context.at("only").is_null()) return true;
  return std::ranges::any_of(context.at("only"), [&](const Json& asked) {
    return (std::string(kind) + '.').starts_with(asked.get<std::string>() + '.');
  });
}

Json action(const std::string& title, std::string_view kind, const std::string& uri, Json edits) {
  return {{"title", title}, {"kind", kind}, {"edit", {{"changes", {{uri, std::move(edits)}}}}}};
}

Json quick_fix(const Finding& finding, const Fix& fix, const Places& places, const std::string& uri,
               const Analysis& analysis) {
  Json edits = Json::array();
  for (const Edit& edit : fix.edits) edits.push_back({{"range", range(places, edit.range)}, {"newText", edit.text}});
  const bool safe = fix.safety == Safety::Safe;
  Json result =
      action(safe ? fix.title : fix.title + (fix.guessed ? " (guess)" : " (unsafe)"), kQuickFix, uri, std::move(edits));
  result["diagnostics"] = Json::array({diagnostic(finding, places, uri, analysis)});
  if (analysis.capabilities.preferred_actions) result["isPreferred"] = safe && &fix == &finding.fixes.front();
  return result;
}

bool has_safe_fix(const Finding& finding) {
  return std::ranges::find(finding.fixes, Safety::Safe, &Fix::safety) != finding.fixes.end();
}

/// The fence is longer than any run of backticks in the text, so that names stay text.
Json shown(const std::string& text, Json place, const ClientCapabilities& capabilities) {
  if (!capabilities.markdown)
    return {{"contents", {{"kind", "plaintext"}, {"value", text}}}, {"range", std::move(place)}};
  std::string fence = "```";
  while (text.find(fence) != std::string::npos) fence += '`';
  const std::string markdown = fence + "text\n" + text + (text.ends_with('\n') ? "" : "\n") + fence;
  return {{"contents", {{"kind", "markdown"}, {"value", markdown}}}, {"range", std::move(place)}};
}

const TableUse* table_at(const Report& report, Selection cursor) {
  const auto found = std::ranges::find_if(report.tables, [&](const TableUse& use) {
    return use.range.start != use.range.end && cursor.touches(use.range);
  });
  return found == report.tables.end() ? nullptr : &*found;
}

/// The columns that the word at the cursor can be, among those that its statement declares, reads or writes.
std::set<ColumnName> columns_at(const Report& report, Selection cursor) {
  const std::string_view text = report.document.text;
  const auto in_word = [](unsigned char c) { return std::isalnum(c) != 0 || c == '_'; };
  std::size_t start = cursor.start;
  while (start > 0 && in_word(text[start - 1])) --start;
  std::string word;
  for (std::size_t at = start; at < text.size() && in_word(text[at]); ++at) word += text[at];
  word = in_lower_case(std::move(word));
  std::set<ColumnName> columns;
  for (const DataFlow& flow : report.flows) {
    if (!cursor.touches(flow.range)) continue;
    for (const ColumnName& column : flow.columns_read) {
      if (column.column == word) columns.insert(column);
    }
    if (!columns.empty()) continue;
    if (!flow.creates.empty()) columns.insert({flow.creates, word});
    for (const TableFlow& written : flow.writes) columns.insert({written.table, word});
  }
  return word.empty() ? std::set<ColumnName>() : columns;
}

bool uses_any(const DataFlow& flow, const std::set<ColumnName>& columns) {
  return std::ranges::any_of(columns, [&](const ColumnName& column) {
    const auto writes = [&](const TableFlow& written) {
      return written.table == column.table &&
             std::ranges::count(written.columns, column.column, &ColumnFlow::column) > 0;
    };
    return std::ranges::count(flow.columns_read, column) > 0 || std::ranges::any_of(flow.writes, writes);
  });
}

}  // namespace

std::int32_t integer_in(const Json& number) {
  return static_cast<std::int32_t>(std::clamp<double>(number.get<double>(), INT32_MIN, INT32_MAX));
}

Place place_in(const Json& position) {
  const auto count = [&](const char* key) {
    return static_cast<std::size_t>(std::max(0, integer_in(position.at(key))));
  };
  return {count("line"), count("character")};
}

Json range(const Places& places, std::size_t start, std::size_t end) {
  Json json;
  json["start"] = position(places.at(start));
  json["end"] = position(places.at(end));
  return json;
}

Json diagnostics(const Analysis& analysis, const std::string& uri) {
  const Places places(analysis.report.document.text);
  Json list = Json::array();
  for (const Finding& finding : analysis.report.findings) list.push_back(diagnostic(finding, places, uri, analysis));
  return list;
}

Json diagnostics_for_failure(const std::string& cause) {
  return Json::array({{{"range", range(Places(""), 0, 0)},
                       {"severity", severity_number(Severity::Error)},
                       {"source", "hive-advisor"},
                       {"message", "This file is not checked: " + cause}}});
}

Json code_actions(const Analysis& analysis, const Json& parameters) {
  const Report& report = analysis.report;
  const Places places(report.document.text);
  const Selection selection = selection_in(places, parameters);
  const std::string uri = uri_in(parameters);
  Json actions = Json::array();
  for (const Finding& finding : report.findings) {
    if (!selection.touches(finding.range) || !asks_for(parameters, kQuickFix)) continue;
    for (const Fix& fix : finding.fixes) actions.push_back(quick_fix(finding, fix, places, uri, analysis));
  }
  if (asks_for(parameters, kFixAll) && std::ranges::any_of(report.findings, has_safe_fix)) {
    const Rewrite fixed = fix(report.document, analysis.catalog, analysis.options, Safety::Safe);
    const Json edit = {{"range", range(places, 0, report.document.text.size())}, {"newText", fixed.text}};
    if (fixed.fixes > 0) actions.push_back(action("Apply all safe fixes", kFixAll, uri, Json::array({edit})));
  }
  return actions;
}

Json hover(const Analysis& analysis, const Json& parameters) {
  const Places places(analysis.report.document.text);
  const Selection cursor = selection_in(places, parameters);
  if (const TableUse* use = table_at(analysis.report, cursor)) {
    const std::string text =
        !use->table ? printable(use->name) + ": no DDL and no statistics are known"
        : use->table->kind == "conflicting"
            ? printable(use->name) + ": its declarations disagree, so nothing is checked against them"
            : describe(*use->table);
    return shown(text, range(places, use->range), analysis.capabilities);
  }
  for (const StatementPlan& plan : analysis.report.plans) {
    if (cursor.touches(plan.range)) return shown(describe(plan), range(places, plan.range), analysis.capabilities);
  }
  return nullptr;
}

Json definition(const Analysis& analysis, const Json& parameters) {
  const Document& document = analysis.report.document;
  const Places places(document.text);
  const TableUse* use = table_at(analysis.report, selection_in(places, parameters));
  if (!use || !use->table) return nullptr;
  const std::optional<Location>& location =
      use->table->declared_at ? use->table->declared_at : use->table->described_at;
  if (!location) return nullptr;
  if (location->path == document.path) return {{"uri", uri_in(parameters)}, {"range", range(places, location->range)}};
  return location_in(*analysis.project, *location);
}

Json references(const Analysis& analysis, const Json& parameters) {
  const Report& own = analysis.report;
  const Selection cursor = selection_in(Places(own.document.text), parameters);
  const TableUse* table = table_at(own, cursor);
  const std::set<ColumnName> columns = table != nullptr ? std::set<ColumnName>() : columns_at(own, cursor);
  std::set<std::string> paths;
  for (const ColumnName& name : table != nullptr ? std::set<ColumnName>{{table->name}} : columns) {
    for (std::string& path : files_naming(analysis.catalog, name.table)) paths.insert(std::move(path));
  }
  const bool with_declaration = parameters.value(Json::json_pointer("/context/includeDeclaration"), true);
  Json found = Json::array();
  const auto add = [&](const Report& report, const std::string& uri) {
    const Places places(report.document.text);
    const auto add_range = [&](const Range& at) { found.push_back({{"uri", uri}, {"range", range(places, at)}}); };
    for (const TableUse& use : report.tables) {
      const auto declares = [&](const DataFlow& flow) {
        return flow.creates == use.name && Selection{use.range.start.offset, use.range.end.offset}.touches(flow.range);
      };
      if (table == nullptr || use.name != table->name) continue;
      if (with_declaration || std::ranges::none_of(report.flows, declares)) add_range(use.range);
    }
    for (const DataFlow& flow : report.flows) {
      if (uses_any(flow, columns)) add_range(flow.range);
    }
  };
  add(own, uri_in(parameters));
  const Project& project = *analysis.project;
  for (const std::string& name : paths) {
    std::optional<Document> file = name == own.document.path ? std::nullopt : project.read(name);
    if (!file) continue;
    const Request request{.findings = false, .tables = true, .flows = true};
    add(check(std::move(*file), analysis.catalog, project.setup_of(name).options, request),
        uri_of_path(project.path_of(name)));
  }
  return found;
}

Json inlay_hints(const Analysis& analysis, const Json& parameters) {
  const Places places(analysis.report.document.text);
  const Selection visible = selection_in(places, parameters);
  Json hints = Json::array();
  for (const StatementPlan& plan : analysis.report.plans) {
    for (const JoinPlan& join : plan.joins) {
      if (join.range.start == join.range.end || !visible.touches(join.range)) continue;
      hints.push_back({{"position", position(places.at(join.range.end.offset))},
                       {"label", std::string(to_string(join.strategy)) + " join"},
                       {"tooltip", join.reason},
                       {"paddingLeft", true}});
    }
  }
  return hints;
}

}  // namespace advisor::cli::lsp
