#include "catalog/stats_script.h"

#include <fmt/format.h>

#include <algorithm>

#include "catalog/answers.h"
#include "settings/key.h"
#include "source/ascii.h"
#include "source/versions.h"
#include "syntax/lexer.h"

namespace advisor::catalog {
namespace {

/// Hive 0.9 takes `DESC a.b` for a table and its column.
constexpr Versions kDescribesQualifiedNames = since(Release::V1_2);
/// DESCRIBE gives the statistics of one partition's column, and then also their sum over all partitions.
constexpr Versions kDescribesPartitionColumns = since(Release::V2_1);
constexpr Versions kSumsColumnsOverPartitions = since(Release::V3_1);

constexpr std::string_view kInstructions =
    R"(-- Run this with the client that runs your scripts, and pass the saved output to --stats:
--   beeline -u URL --silent=true --force=true --outputformat=tsv2 < describe.hql > tables.txt
--   hive --hiveconf hive.cli.errors.ignore=true -f describe.hql > tables.txt
-- It only reads. Errors about a missing table, an unpartitioned one or the function version() do no harm.
)";

std::string spell(std::string_view name) {
  for (const Release version : kReleases) {
    if (std::string spelling = syntax::quote_name(name, version); spelling != name) return spelling;
  }
  return std::string(name);
}

std::string partition_clause(std::string_view name) {
  std::vector<std::string> terms;
  for (const std::string_view part : source::split(name, '/')) {
    const std::size_t equals = part.find('=');
    terms.push_back(fmt::format("{}='{}'", spell(part.substr(0, equals)), part.substr(equals + 1)));
  }
  return fmt::format(" PARTITION ({})", fmt::join(terms, ", "));
}

class ScriptWriter {
 public:
  explicit ScriptWriter(Release version) : version_(version) {}

  std::string take() && { return std::move(script_); }

  /// Output does not say what was asked, so a variable is printed before it.
  void ask(std::string_view topic, std::string_view subject, std::string_view command = {}) {
    script_ += fmt::format("SET {0}{1}={2};\nSET {0}{1};\n", kMarkerStart, topic, subject);
    if (!command.empty()) script_ += fmt::format("{};\n", command);
  }

  /// By name: `SET -v` would print passwords too.
  void settings() {
    ask(topic::kCluster, "settings");
    for (const settings::KeyDescriptor& key : settings::kKeys) script_ += fmt::format("SET {};\n", key.name);
  }

  void leave_out(std::string table) {
    const bool variable = syntax::has_placeholder(table);
    std::ranges::replace_if(
        table, [](char c) { return source::is_space(c) || c == ';' || c == '\'' || c == '"'; }, ' ');
    script_ += "-- Left out: " + table + (variable ? " (give its variables with --hivevar)\n" : "\n");
  }

  void description(const std::string& table) { ask(topic::kTable, table, "DESC FORMATTED " + reach(table)); }

  void parts(const std::string& table, const Questions& questions) {
    if (questions.may_have_partitions) ask(topic::kPartitions, table, "SHOW PARTITIONS " + reach(table));
    if (asks_about_sample(questions, version_)) ask(topic::kSample, table);
    if (questions.wants_partition_sizes) {
      for (const std::string& partition : questions.sample) {
        ask(topic::kTable, table, "DESC FORMATTED " + reach(table) + partition_clause(partition));
      }
    }
    const bool of_partition = !kSumsColumnsOverPartitions.has(version_) && !questions.sample.empty();
    const std::string partition = of_partition ? partition_clause(questions.sample.back()) : "";
    for (const std::string& column : questions.columns) {
      ask(topic::kTable, table + "." + column, "DESC FORMATTED " + reach(table) + partition + " " + spell(column));
    }
  }

 private:
  /// The table's name in the next command.
  std::string reach(const std::string& table) {
    const std::size_t dot = table.find('.');
    const std::string database = spell(table.substr(0, dot));
    if (kDescribesQualifiedNames.has(version_)) return database + "." + spell(table.substr(dot + 1));
    script_ += "USE " + database + ";\n";
    return spell(table.substr(dot + 1));
  }

  Release version_;
  std::string script_{kInstructions};
};

}  // namespace

bool can_ask_about_columns(const Questions& questions, Release version) {
  return !questions.may_have_partitions || kSumsColumnsOverPartitions.has(version) ||
         (kDescribesPartitionColumns.has(version) && !questions.sample.empty());
}

bool asks_about_sample(const Questions& questions, Release version) {
  return !questions.sample.empty() &&
         (questions.wants_partition_sizes || (!questions.columns.empty() && !kSumsColumnsOverPartitions.has(version)));
}

// No client can be trusted to pass quotes, `;` or line ends inside a name.
bool can_ask_about(std::string_view name) {
  return std::ranges::all_of(name,
                             [](char c) { return source::is_word(c) || c == '.' || c == '/' || (c & 0x80) != 0; });
}

std::string partition_name(const std::vector<std::string>& keys, const std::vector<std::string>& values) {
  const auto is_plain = [](char c) {
    return source::is_word(c) || (c & 0x80) != 0 || c == '-' || c == '.' || c == ':' || c == ' ';
  };
  std::string name;
  for (std::size_t i = 0; i < std::min(keys.size(), values.size()); ++i) {
    if (!std::ranges::all_of(keys[i], source::is_word) || !std::ranges::all_of(values[i], is_plain) ||
        values[i].find("--") != std::string::npos || values[i].starts_with("__HIVE")) {
      return {};
    }
    name += (i > 0 ? "/" : "") + keys[i] + "=" + values[i];
  }
  return name;
}

// What is more likely to fail comes later, in case the client is not told to carry on.
std::string stats_script(const std::map<std::string, Questions>& tables, Release version) {
  ScriptWriter writer(version);
  writer.settings();
  writer.ask(topic::kCluster, "functions", "SHOW FUNCTIONS");
  for (const auto& [table, questions] : tables) {
    if (can_ask_about(table)) {
      writer.description(table);
    } else {
      writer.leave_out(table);
    }
  }
  writer.ask(topic::kCluster, "version", "SELECT version()");
  for (const auto& [table, questions] : tables) {
    if (can_ask_about(table)) writer.parts(table, questions);
  }
  writer.ask(topic::kCluster, "end");
  return std::move(writer).take();
}

bool is_stats_script(std::string_view text) {
  return text.starts_with(kInstructions.substr(0, kInstructions.find('\n')));
}

}  // namespace advisor::catalog
