#include "settings/settings.h"

#include <doctest/doctest.h>

#include <algorithm>
#include <map>
#include <utility>

#include "settings/definitions.h"
#include "settings/parse_value.h"
#include "settings/validate.h"
#include "source/versions.h"

namespace advisor::settings {
namespace {

using enum Release;

Settings settings_of(Release version, std::vector<Setting> given = {}) {
  return Settings({.target = default_target(version), .settings = std::move(given)});
}

void set(Settings& settings, std::string key, std::string text) {
  settings.set({std::move(key), std::move(text), Origin::Script});
}

TEST_CASE("every recorded key is found, and nothing between them") {
  for (const Release version : kReleases) {
    const std::vector<std::string> keys = all_keys(default_target(version));
    CHECK(keys.size() > 200);
    CHECK(std::ranges::all_of(keys, [&](const auto& key) { return find_definition(version, key) != nullptr; }));
    CHECK(std::ranges::none_of(keys, [&](const auto& key) { return find_definition(version, key + "!") != nullptr; }));
    CHECK(!find_definition(version, ""));
  }
}

TEST_CASE("each key of the table is listed once, and has the type that some release gives it") {
  const std::map<std::string_view, KeyType> types{{"boolean", KeyType::Flag}, {"int", KeyType::Number},
                                                  {"long", KeyType::Number},  {"size", KeyType::Number},
                                                  {"float", KeyType::Real},   {"string", KeyType::Text}};
  for (std::size_t index = 0; index < kKeyCount; ++index) {
    const KeyDescriptor& key = kKeys[index];
    CAPTURE(key.name);
    CHECK(Key::find(key.name)->index() == index);
    bool recorded = !key.name.starts_with("hive.");
    for (const Release version : kReleases) {
      const Definition* definition = find_definition(version, key.name);
      if (definition == nullptr) continue;
      recorded = true;
      CHECK(types.at(definition->type) == key.type);
    }
    CHECK(recorded);
  }
}

TEST_CASE("a key is doubtful while its value is unknown or not modelled") {
  Settings settings = settings_of(V3_1, {{"hive.materializedview.rewriting", "false"}, {"hive.exec.parallel", "${p}"}});
  CHECK(settings.doubtful_keys().empty());
  set(settings, "hive.optimize.correlation", "true");
  set(settings, "hive.reorder.nway.joins", "false");
  settings.set({"hive.map.aggr", "${x}", Origin::Script, {}, true});
  CHECK(settings.doubtful_keys().size() == 3);
  set(settings, "hive.optimize.correlation", "false");
  settings.reset("hive.map.aggr");
  REQUIRE(settings.doubtful_keys().size() == 1);
  CHECK(settings.doubtful_keys()[0].name() == "hive.reorder.nway.joins");
  settings.reset();
  CHECK(settings.doubtful_keys().empty());
}

TEST_CASE("defaults follow the version") {
  CHECK(!settings_of(V0_9).flag("hive.auto.convert.join"));
  CHECK(settings_of(V1_2).flag("hive.auto.convert.join"));
  CHECK(settings_of(V2_3).number("hive.mapjoin.smalltable.filesize") == 25'000'000);
  CHECK(settings_of(V0_9).number("hive.exec.reducers.bytes.per.reducer") == 1'000'000'000);
  CHECK(settings_of(V3_1).number("hive.exec.reducers.bytes.per.reducer") == 256'000'000);
  CHECK(settings_of(V3_1).real("hive.map.aggr.hash.percentmemory") == 0.5);
}

TEST_CASE("a key that the version lacks does nothing, and is still a variable") {
  Settings settings = settings_of(V0_9);
  set(settings, "hive.cbo.enable", "true");
  CHECK(!settings.exists("hive.cbo.enable"));
  CHECK(!settings.flag("hive.cbo.enable"));
  CHECK(settings.raw("hive.cbo.enable") == "true");
}

TEST_CASE("the strongest origin wins, and is named") {
  const std::string key = "hive.exec.reducers.max";
  CHECK(describe(settings_of(V3_1).lookup(key)) == key + "=1009 (Hive's default)");
  CHECK(describe(settings_of(V3_1, {{key, "2", Origin::Configuration}, {key, "1", Origin::HiveSite}}).lookup(key)) ==
        key + "=2 (from hive-advisor.toml)");
  Settings settings = settings_of(
      V3_1, {{key, "3", Origin::CommandLine}, {key, "4", Origin::CommandLine}, {key, "2", Origin::Configuration}});
  const Settings before = settings;
  set(settings, key, "5");
  CHECK(describe(settings.lookup(key)) == key + "=5 (set in the script)");
  CHECK(describe(before.lookup(key)) == key + "=4 (from --hiveconf)");
}

TEST_CASE("a value that is unknown or unreadable leaves the default in force") {
  const Settings settings = settings_of(V3_1, {{"hive.merge.mapfiles", "no"}, {"hive.exec.reducers.max", "${n}"}});
  CHECK(settings.flag("hive.merge.mapfiles"));
  CHECK(settings.number("hive.exec.reducers.max") == 1009);
  CHECK(settings.value("hive.exec.reducers.max").unknown);
}

TEST_CASE("Hadoop's old and new names are one key") {
  for (const Release version : {V0_9, V3_1}) {
    Settings settings = settings_of(version);
    set(settings, "mapred.reduce.tasks", "7");
    CHECK(settings.number("mapreduce.job.reduces") == 7);
    set(settings, "mapreduce.job.reduces", "8");
    CHECK(settings.number("mapreduce.job.reduces") == 8);
  }
}

TEST_CASE("RESET returns to where the script started, and spares the user's own keys") {
  Settings settings = settings_of(V3_1, {{"hive.exec.reducers.max", "20"}});
  set(settings, "hive.exec.reducers.max", "30");
  set(settings, "hive.execution.engine", "mr");
  set(settings, "day", "monday");
  settings.reset("hive.exec.reducers.max");
  CHECK(settings.number("hive.exec.reducers.max") == 20);
  CHECK(settings.engine() == Engine::MapReduce);
  settings.reset();
  CHECK(settings.engine() == Engine::Tez);
  CHECK(settings.raw("day") == "monday");
}

TEST_CASE("only an engine that the version has can be chosen") {
  CHECK(settings_of(V2_3, {{"hive.execution.engine", "TEZ"}}).engine() == Engine::Tez);
  CHECK(settings_of(V3_1, {{"hive.execution.engine", "spark"}}).engine() == Engine::Spark);
  CHECK(settings_of(V4_0, {{"hive.execution.engine", "spark"}}).engine() == Engine::Tez);
  CHECK(settings_of(V0_9, {{"hive.execution.engine", "tez"}}).engine() == Engine::MapReduce);
}

TEST_CASE("values are read as Java reads them") {
  CHECK(parse_boolean(" TRUE ") == true);
  CHECK(!parse_boolean("1"));
  CHECK(parse_long("+12") == 12);
  CHECK(parse_float("0.5f") == 0.5);
  CHECK(parse_size("2Gb") == 2'147'483'648);
  for (const char* text : {"", "+-1", "1.0", "12L", "9223372036854775808"}) CHECK(!parse_long(text));
  for (const char* text : {"mb", "2g", "9000000pb"}) CHECK(!parse_size(text));
}

TEST_CASE("a faulty SET is told apart, with what was meant") {
  using enum Problem::Kind;
  struct Case {
    Release version;
    std::string key;
    std::string value;
    Problem::Kind kind;
    bool fails;
    std::string suggestion;
  };
  const std::vector<Case> cases = {
      {V3_1, "hive.exec.paralel", "true", UnknownKey, true, "hive.exec.parallel"},
      {V0_9, "hive.exec.paralel", "true", UnknownKey, false, "hive.exec.parallel"},
      {V3_1, "HIVE.exec.parallel", "true", WrongCase, false, "hive.exec.parallel"},
      {V3_1, "hive.enforce.bucketing", "true", RemovedKey, false, ""},
      {V1_2, "hive.optimize.shared.work", "true", OtherVersion, true, ""},
      {V3_1, "hive.exec.parallel", "'true'", NotBoolean, false, "true"},
      {V3_1, "hive.exec.parallel", "off", NotBoolean, false, "false"},
      {V3_1, "hive.merge.size.per.task", "128MB", NotNumber, true, "134217728"},
      {V3_1, "hive.merge.size.per.task", "256*1000*1000", NotNumber, true, "256000000"},
      {V3_1, "hive.exec.reducers.max", "3000000000", NotNumber, true, ""},
      {V3_1, "hive.execution.engine", "tezz", NotChoice, true, "tez"},
      {V3_1, "hive.exec.dynamic.partition.mode", "nostrict", NotChoice, false, "nonstrict"},
      {V3_1, "hive.security.authenticator.manager", "x", Restricted, true, ""},
  };
  for (const Case& test : cases) {
    INFO(test.key, "=", test.value);
    const auto problem = validate(settings_of(test.version), test.key, test.value);
    REQUIRE(problem);
    CHECK(problem->kind == test.kind);
    CHECK(problem->fails == test.fails);
    CHECK(problem->suggestion == test.suggestion);
  }
}

TEST_CASE("other keys, unknown values and unchecked sessions pass") {
  const Settings settings = settings_of(V3_1);
  CHECK(!validate(settings, "hive.exec.parallel", "TRUE"));
  CHECK(!validate(settings, "hive.exec.reducers.max", std::nullopt));
  CHECK(!validate(settings, "tez.queue.name", "etl"));
  CHECK(!validate(settings, "hive.${name}", "1"));
  CHECK(!validate(settings_of(V3_1, {{"hive.conf.validation", "false"}}), "hive.exec.paralel", "true")->fails);
}

}  // namespace
}  // namespace advisor::settings
