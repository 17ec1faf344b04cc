#include <doctest/doctest.h>
#include <fmt/format.h>

#include <algorithm>
#include <string>

#include "testing/analyzed.h"

namespace advisor::logical {
namespace {

constexpr std::int64_t kPartitionBytes = 1'000'000;

std::string described(const std::string& name, const std::string& keys, const std::string& details) {
  return fmt::format(
      "hive> DESC FORMATTED {};\n# col_name\tdata_type\tcomment\nid\tbigint\t\nname\tstring\t\n\n{}{}\n"
      "# Storage Information\nInputFormat:\torg.apache.hadoop.mapred.TextInputFormat\n\n",
      name, keys.empty() ? "" : "# Partition Information\n# col_name\tdata_type\tcomment\n" + keys + "\n", details);
}

std::string sized(std::int64_t bytes) {
  return fmt::format("\tnumFiles\t{}\n\tnumRows\t{}\n\trawDataSize\t{}\n\ttotalSize\t{}\n",
                     1 + (bytes / kPartitionBytes), bytes / 25, bytes / 25 * 24, bytes);
}

std::string table_of(const std::string& name, const std::string& keys, const std::string& parameters) {
  return described(name, keys,
                   "# Detailed Table Information\nTable Type:\tMANAGED_TABLE\nTable Parameters:\n" + parameters);
}

/// The table `t`, whose partitions take 1 MB each.
std::string partitioned(const std::string& keys, std::int64_t partitions) {
  return table_of("t", keys, fmt::format("\tnumPartitions\t{}\n", partitions) + sized(partitions * kPartitionBytes));
}

std::string partition_of_t(const std::string& day) {
  return described("t PARTITION (dt='" + day + "')", "dt\tstring\t\n",
                   "# Detailed Partition Information\nPartition Value:\t[" + day +
                       "]\nTable:\tt\nPartition Parameters:\n" + sized(kPartitionBytes));
}

testing::Analyzed planned(const std::string& script, const std::string& statistics, Engine engine = Engine::Tez,
                          Release version = Release::V2_3) {
  return testing::Analyzed(script, {.statistics = statistics + table_of("big", "", sized(1'000'000'000'000)),
                                    .options = testing::options_for(version, engine)});
}

/// "8" for eight partitions, "up to 90" where only a bound is known, and "?" where none is.
std::string partitions_read(const std::string& statistics, const std::string& filter) {
  const testing::Analyzed script =
      planned("SELECT name, count(*) FROM t WHERE " + filter + " GROUP BY name", statistics);
  const physical::ScanRecord& scan = script.plan().scans.at(0);
  if (!scan.most_bytes) return "?";
  CHECK_MESSAGE(script.plan().assumptions.empty() == scan.bytes.has_value(), filter);
  return fmt::format("{}{:.0f}", scan.bytes ? "" : "up to ", static_cast<double>(*scan.most_bytes) / kPartitionBytes);
}

void expect_partitions(const std::string& statistics,
                       std::initializer_list<std::pair<const char*, const char*>> filters) {
  for (const auto& [filter, expected] : filters)
    CHECK_MESSAGE(partitions_read(statistics, filter) == expected, std::string(filter));
}

TEST_CASE("partitions are counted from the bounds of a range") {
  expect_partitions(
      partitioned("dt\tstring\t\n", 1000),
      {{"dt BETWEEN '2024-03-01' AND '2024-03-02'", "2"},
       {"dt > '2024-02-27' AND '2024-03-02' > dt", "3"},
       {"dt BETWEEN '20231230' AND '20240102'", "4"},
       {"dt BETWEEN 20231230 AND 20240102", "4"},
       {"dt BETWEEN '2023-11' AND '2024-02'", "4"},
       {"dt BETWEEN '2024030122' AND '2024030201'", "4"},
       {"dt BETWEEN '10' AND '19'", "10"},
       {"dt BETWEEN '${day}' AND '${day}'", "1"},
       {"dt BETWEEN '${month}-01' AND '${month}-15'", "15"},
       {"dt >= date_sub('${day}', 7) AND dt <= '${day}'", "8"},
       {"dt > regexp_replace(date_add('${day}', -7), '-', '') AND dt <= regexp_replace('${day}', '-', '')", "7"},
       {"dt BETWEEN from_unixtime(unix_timestamp('${d}', 'yyyyMMdd') - 6 * 86400, 'yyyyMMdd') AND '${d}'", "7"},
       {"dt >= date_sub(current_date, 30)", "31"},
       {"to_date(dt) BETWEEN date_sub('2024-03-01', 2) AND '2024-03-01'", "3"},
       {"dt BETWEEN '2024-01-02' AND next_day('2024-01-02', 'MO')", "7"},
       {"dt BETWEEN '2024-01-01' AND next_day('2024-01-01', 'monday')", "8"},
       {"dt = '${a}' OR dt BETWEEN '2024-03-01' AND '2024-03-02'", "3"},
       {"dt <> '${day}'", "1000"}});
}

TEST_CASE("what cannot be counted is a range, and the plan names it") {
  expect_partitions(partitioned("dt\tstring\t\n", 1000), {{"dt <= '${day}'", "up to 1000"},
                                                          {"dt BETWEEN '${from}' AND '${to}'", "up to 1000"},
                                                          {"substr(dt, 1, 7) = '2024-03'", "up to 1000"},
                                                          {"dt BETWEEN '2000-01-01' AND '2024-03-02'", "up to 1000"}});
  expect_partitions(partitioned("dt\tstring\t\ncountry\tstring\t\n", 900),
                    {{"dt = '1' AND country IN ('a', 'b')", "2"}, {"dt = '1'", "up to 900"}});
}

TEST_CASE("the calendar says how many values the finer keys have") {
  expect_partitions(partitioned("dt\tstring\t\nhr\tstring\t\n", 2400),
                    {{"dt = '${day}'", "24"},
                     {"hr = '07'", "100"},
                     {"dt = '${day}' AND hr BETWEEN '06' AND '08'", "3"},
                     {"(dt = '1' AND hr = '23') OR (dt = '2' AND hr = '00')", "2"}});
  expect_partitions(partitioned("year\tint\t\nmonth\tint\t\nday\tint\t\n", 1000),
                    {{"year = 2024 AND month = 3", "31"}, {"concat(year, month, day) = '${day}'", "1"}});
}

TEST_CASE("a number prunes no partitions that are named otherwise, and a placeholder is no such name") {
  expect_partitions(partitioned("dt\tstring\t\n", 700) + partition_of_t("2024-03-01"), {{"dt = 20240102", "700"}});
  expect_partitions(partitioned("dt\tint\t\n", 700) + partition_of_t("20240301"), {{"dt = '{day}'", "1"}});
}

TEST_CASE("described partitions are not the whole table unless their number says so") {
  const std::string uncounted = table_of("t", "dt\tstring\t\n", "") + partition_of_t("2024-03-01");
  expect_partitions(uncounted, {{"id > 0", "?"},
                                {"dt >= '2024'", "?"},
                                {"dt = '2024-03-01'", "1"},
                                {"dt BETWEEN '2024-03-01' AND '2024-03-07'", "7"}});
  const std::string join = "SELECT t.name FROM big JOIN t ON big.id = t.id";
  for (const std::string& statistics : {uncounted, uncounted + partition_of_t("2024-03-02")}) {
    const testing::Analyzed script = planned(join, statistics, Engine::MapReduce, Release::V1_2);
    CHECK(script.plan().joins.at(0).guessed);
    const physical::JoinInput& input = script.plan().joins.at(0).inputs.at(1);
    CHECK((input.tables.at(0) == "default.t" && !input.compared_bytes));
  }
  expect_partitions(
      partitioned("dt\tstring\t\n", 3) + partition_of_t("1") + partition_of_t("2") + partition_of_t("3"),
      {{"dt > '1'", "2"}, {"dt > date_sub('${day}', 2) AND dt <= '${day}'", "2"}, {"dt > '${day}'", "up to 3"}});
}

TEST_CASE("a table that the script makes is no larger than its source, and may be far smaller") {
  const std::string city = table_of("city", "", sized(20'000));
  const auto join_after = [&](const std::string& query, Engine engine) {
    return planned("CREATE TEMPORARY TABLE made AS " + query + ";\nSELECT m.name FROM big JOIN made m ON big.id = m.id",
                   city, engine)
        .plan()
        .joins.at(0);
  };
  for (const Engine engine : {Engine::MapReduce, Engine::Tez}) {
    for (const char* query :
         {"SELECT DISTINCT id, name FROM city", "SELECT id, max(name) name FROM city GROUP BY id"}) {
      const physical::JoinDecision join = join_after(query, engine);
      CHECK(join.strategy == JoinStrategy::Map);
      CHECK(!join.guessed);
    }
    for (const char* query : {"SELECT DISTINCT id, name FROM big", "SELECT id, name FROM big WHERE name = 'a'"}) {
      const physical::JoinDecision join = join_after(query, engine);
      CHECK(join.guessed);
      CHECK(!join.small_side_bytes);
    }
  }
}

}  // namespace
}  // namespace advisor::logical
