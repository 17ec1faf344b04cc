#include <doctest/doctest.h>

#include <array>
#include <filesystem>
#include <functional>
#include <utility>

#include "catalog/project.h"
#include "source/ascii.h"
#include "testing/table_text.h"
#include "testing/test_data.h"

namespace advisor::catalog {
namespace {

using testing::read_file;
using testing::test_data;
using testing::text_of;

Project project_of(std::string text, std::string path = "stats.txt") {
  return Project({.descriptions = {std::make_shared<const Document>(Document{std::move(path), std::move(text)})}});
}

/// Every table and every error, a line each.
std::string all_of(const Project& project) {
  std::string text;
  for (const DescriptionError& error : project.errors()) text += error.message + "\n";
  for (const std::string& name : project.names()) text += name + ": " + text_of(project.find(name)) + "\n";
  return text;
}

std::string replaced(std::string_view text, std::string_view from, std::string_view to) {
  std::string result;
  for (std::size_t at = 0; (at = text.find(from)) != std::string_view::npos; text.remove_prefix(at + from.size())) {
    result.append(text.substr(0, at)).append(to);
  }
  return result.append(text);
}

std::string each_line(const std::string& text, const std::function<std::string(std::string_view)>& change) {
  std::string result;
  for (const std::string_view line : source::split(text, '\n')) result += change(line) + "\n";
  return result;
}

std::string expand_tabs(std::string_view line) {
  std::string result;
  for (const char c : line) result += c == '\t' ? std::string(8 - (result.size() % 8), ' ') : std::string(1, c);
  return result;
}

std::string squeeze(std::string_view line) {
  std::string result;
  for (const char c : line) {
    if (!source::is_space(c) || !result.ends_with(' ')) result += source::is_space(c) ? ' ' : c;
  }
  return result;
}

/// What editors, terminals, tickets and chats do to saved output.
std::vector<std::pair<std::string, std::string>> as_pasted(const std::string& text) {
  const auto trim_end = [](std::string_view line) {
    return std::string(line.substr(0, line.find_last_not_of(" \t") + 1));
  };
  return {{"as it is", text},
          {"Windows", "\xEF\xBB\xBF" + replaced(text, "\n", "\r\n")},
          {"tabs expanded", each_line(text, expand_tabs)},
          {"tabs as four spaces", replaced(text, "\t", "    ")},
          {"spaces squeezed", each_line(text, squeeze)},
          {"line ends trimmed", each_line(text, trim_end)},
          {"NULs lost", replaced(text, std::string_view("\0", 1), "")},
          {"no-break spaces", replaced(text, " ", "\u00A0")},
          {"no-break spaces in runs", replaced(each_line(text, expand_tabs), "  ", "\u00A0 ")},
          {"double spaced", replaced(text, "\n", "\n\n")},
          {"indented", each_line(text, [](std::string_view line) { return "    " + expand_tabs(line); })},
          {"in a Markdown fence", "Here are the tables:\n```\n" + text + "```\n"}};
}

TEST_CASE("what real clients print gives the tables that were created, however it is pasted") {
  // From testdata/oracle/client_scripts/tables.hql.
  const std::string parcels =
      " orc (id bigint, desc string, name string, fee decimal(10,2), tags map<string,array<int>>, "
      "sender struct<town:string,zip:char(5)>, sent date, fragile boolean) by (dt string, hub int) "
      "8 buckets of id sorted id+ sorted fee-";
  const std::string partition = " [2025-05-01/7/ rows=120000 raw=9600000]";
  const std::string dear =
      "view unknown (id bigint, fee decimal(10,2), label string) as SELECT `parcels`.`id`, `parcels`.`fee` , "
      "concat(`parcels`.`name`, \"|\", '') AS `label` FROM `depot`.`parcels` WHERE `parcels`.`fee` > 100";
  int files = 0;
  for (const auto& entry : std::filesystem::directory_iterator(test_data("recorded/clients"))) {
    ++files;
    const std::string file = entry.path().filename().string();
    const bool with_parts = file.find("parts") != std::string::npos;
    const std::string kind = file.starts_with("4.0") ? "external" : "managed";
    const std::string totals = " partitions=1 rows=120000 raw=9600000";
    const std::string hubs =
        with_parts ? "hub int min=1 max=90 nulls=2 distinct=88, town string nulls=0 distinct=40 length=7.5"
                   : "hub int, town string";
    const std::string expected = "depot.dear: " + dear + "\ndepot.hubs: external text (" + hubs +
                                 ", opened date, busy boolean) skewed hub rows=90 raw=2700\ndepot.parcels: " + kind +
                                 parcels + totals + (with_parts ? partition : "") + "\n";
    for (const auto& form : as_pasted(read_file(entry.path()))) {
      INFO(file, ", ", form.first);
      CHECK(all_of(project_of(form.second)) == expected);
    }
  }
  CHECK(files >= 16);
}

TEST_CASE("pasting changes none of the recorded tables") {
  for (const std::string name :
       {"shop-tables-1.2", "shop-tables-2.3", "parcel-tables-2.3", "parcel-tables-3.1", "parcel-tables-4.0"}) {
    const std::string text = read_file(test_data("recorded/" + name + ".txt"));
    const Project clean = project_of(text);
    CHECK(clean.errors().empty());
    CHECK(clean.names().size() > 10);
    for (const auto& form : as_pasted(text)) {
      INFO(name, ", ", form.first);
      CHECK(all_of(project_of(form.second)) == all_of(clean));
    }
  }
}

// Each case of a file is "=== title", the saved text, "---", and what is read from it.
TEST_CASE("other clients, other kinds of table, and text that cannot serve") {
  int cases = 0;
  for (const auto& entry : std::filesystem::directory_iterator(test_data("descriptions"))) {
    const std::string all = replaced(read_file(entry.path()), "→", "\t");
    for (std::size_t at = all.find("=== "); at != std::string::npos; ++cases) {
      const std::size_t text = all.find('\n', at) + 1;
      const std::size_t rule = all.find("\n---\n", text - 1) + 1;
      const std::string title = all.substr(at + 4, text - at - 5);
      at = all.find("=== ", rule);
      const std::string saved = all.substr(text, rule - text);
      const std::string expected(source::trim(std::string_view(all).substr(rule + 4, at - rule - 4)));
      const std::string path = title.starts_with("file ") ? title.substr(5) : "stats.txt";
      INFO(title);
      CHECK(all_of(project_of(saved, path)) == expected + "\n");
      CHECK(all_of(project_of(replaced(saved, "\t", "    "), path)) == expected + "\n");
    }
  }
  CHECK(cases > 30);
}

TEST_CASE("numbers that cannot be believed are unknown") {
  const std::vector<std::array<std::string, 3>> cases = {
      {"MANAGED", "numFiles=2 numRows=-1 rawDataSize=-1 totalSize=5000000000", " files=2 bytes=5000000000"},
      {"MANAGED", "numFiles=2 numRows=0 rawDataSize=0 totalSize=80", " files=2 bytes=80"},
      {"MANAGED", "numFiles=0 numRows=9 rawDataSize=0 totalSize=0", " rows=9"},
      {"MANAGED", "numFiles=0 numRows=0 totalSize=0 COLUMN_STATS_ACCURATE=true", " files=0 rows=0 bytes=0 accurate"},
      {"MANAGED", "numFiles=0 numRows=-1 totalSize=0 COLUMN_STATS_ACCURATE=false", ""},
      {"EXTERNAL", "numFiles=0 numRows=0 rawDataSize=0 totalSize=0", ""},
      {"MANAGED", "numPartitions=4 numFiles=0 numRows=0 totalSize=0", " partitions=4"},
      {"MANAGED", R"(numRows=9 COLUMN_STATS_ACCURATE={\"BASIC_STATS\":\"true\"})", " rows=9 accurate"},
      {"MANAGED", R"(numRows=9 COLUMN_STATS_ACCURATE={\"COLUMN_STATS\":{\"a\":\"true\"}})", " rows=9"},
      {"MANAGED", "numRows=-1 spark.sql.statistics.numRows=7 spark.sql.statistics.totalSize=70", " rows=7 bytes=70"},
  };
  for (const auto& row : cases) {
    const std::string parameters = replaced(replaced(row[1], " ", "\n\t"), "=", "\t");
    const Project project = project_of("a\tint\n# Detailed Table Information\nTable Type:\t" + row[0] +
                                           "_TABLE\nTable Parameters:\n\t" + parameters + "\n",
                                       "t.txt");
    INFO(row[1]);
    CHECK(text_of(project.find("default.t")) == source::lower(row[0]) + " unknown (a int)" + row[2]);
  }
}

TEST_CASE("a file that is cut off anywhere never gives a table with some of its columns") {
  const std::string text = read_file(test_data("recorded/clients/2.3-parts-beeline-csv2.txt"));
  for (std::size_t length = 0; length < text.find("rows selected"); ++length) {
    const Project project = project_of(text.substr(0, length));
    INFO(length);
    CHECK(project.names().size() + project.errors().size() > 0);
    for (const std::string& name : project.names()) {
      const auto table = project.find(name);
      const bool is_parcels = table && table->columns.front().name == "id" && table->view_text.empty();
      if (is_parcels) CHECK((table->columns.size() == 8 && table->partition_keys.size() == 2));
    }
  }
}

TEST_CASE("a file that is cut off inside a number never gives a smaller one") {
  int cuts = 0;
  for (const std::string name : {"2.3-parts-beeline-csv2", "3.1-parts-beeline-table", "4.0-parts-cli"}) {
    const std::string text = read_file(test_data("recorded/clients/" + name + ".txt"));
    const Project whole = project_of(text);
    for (std::size_t length = 1; length < text.size(); ++length) {
      if (!source::is_digit(text[length - 1]) || !source::is_digit(text[length])) continue;
      const Project project = project_of(text.substr(0, length));
      cuts += project.errors().empty() ? 0 : 1;
      for (const std::string& table : project.names()) {
        const auto cut = project.find(table);
        const auto full = whole.find(table);
        if (!cut || !full) continue;
        INFO(name, " at ", length);
        for (const auto size : {&Statistics::rows, &Statistics::raw_bytes, &Statistics::total_bytes}) {
          if (cut->statistics.*size) CHECK(cut->statistics.*size == full->statistics.*size);
        }
        for (std::size_t i = 0; i < cut->columns.size(); ++i) {
          const auto& figures = cut->columns[i].statistics;
          if (figures && figures->distinct) CHECK(figures->distinct == full->columns[i].statistics->distinct);
        }
      }
    }
  }
  CHECK(cuts > 20);

  const std::string head = "a\tint\n# Detailed Table Information\n";
  const auto size = [](const std::string& text) {
    const auto table = project_of(text, "t.txt").find("default.t");
    return table ? table->statistics.total_bytes : std::nullopt;
  };
  CHECK(size(head + "Table Parameters:\n\ttotalSize\t9\n") == 9);
  CHECK(!size(head + "Table Parameters:\n\ttotalSize\t9"));
  CHECK(!size(head + "CreateTime:\tFri\nTable Parameters:\n\ttotalSize\t9\n"));
  CHECK(!size(head + "Database\tdefault\nStatistics\t9"));
  CHECK(!size(head + "Database\tdefault\nTable Properties\t[numFiles=1, totalSize=90"));
}

TEST_CASE("a table is placed in the file as it was saved") {
  const std::string first = replaced("DESC FORMATTED a;\nx int\n# Detailed Table Information\n", " ", "\u00A0");
  const std::string second = "DESC FORMATTED b;\ny int\n# Detailed Table Information\n";
  const auto table = project_of(first + second).find("default.b");
  REQUIRE(table);
  CHECK(table->described_at->range.begin == first.size() + second.find("y int"));
}

}  // namespace
}  // namespace advisor::catalog
