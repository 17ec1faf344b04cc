#include "settings/definitions.h"

#include <algorithm>
#include <array>
#include <mutex>
#include <unordered_map>

#include "settings/key.h"
#include "source/ascii.h"
#include "source/distributions.h"
#include "source/versions.h"

namespace advisor::settings {
namespace {

using namespace std::string_view_literals;

// Lines of key, type, default and choices, sorted by key.
constexpr std::array kRecorded{
#include "settings/recorded.inc"
};
static_assert(kRecorded.size() == kReleases.size(), "every version needs a file in libadvisor/data/settings");

constexpr std::array kChangedByVendors{
    ""sv,
#include "settings/distributions.inc"
};
static_assert(kChangedByVendors.size() == kVendors.size());
/// In place of a type, for a key that the vendor has removed.
constexpr std::string_view kDropped = "dropped";

struct Renamed {
  std::string_view old_key;
  std::string_view key;
};

// From Hadoop's table of deprecated properties: those that bear on plans, files and memory.
constexpr std::array<Renamed, 23> kRenamed{{
    {"dfs.block.size", "dfs.blocksize"},
    {"io.sort.mb", "mapreduce.task.io.sort.mb"},
    {"mapred.compress.map.output", "mapreduce.map.output.compress"},
    {"mapred.input.dir.recursive", "mapreduce.input.fileinputformat.input.dir.recursive"},
    {"mapred.job.map.memory.mb", "mapreduce.map.memory.mb"},
    {"mapred.job.name", "mapreduce.job.name"},
    {"mapred.job.queue.name", "mapreduce.job.queuename"},
    {"mapred.job.reduce.memory.mb", "mapreduce.reduce.memory.mb"},
    {"mapred.map.child.java.opts", "mapreduce.map.java.opts"},
    {"mapred.map.output.compression.codec", "mapreduce.map.output.compress.codec"},
    {"mapred.map.tasks", "mapreduce.job.maps"},
    {"mapred.map.tasks.speculative.execution", "mapreduce.map.speculative"},
    {"mapred.max.split.size", "mapreduce.input.fileinputformat.split.maxsize"},
    {"mapred.min.split.size", "mapreduce.input.fileinputformat.split.minsize"},
    {"mapred.min.split.size.per.node", "mapreduce.input.fileinputformat.split.minsize.per.node"},
    {"mapred.min.split.size.per.rack", "mapreduce.input.fileinputformat.split.minsize.per.rack"},
    {"mapred.output.compress", "mapreduce.output.fileoutputformat.compress"},
    {"mapred.output.compression.codec", "mapreduce.output.fileoutputformat.compress.codec"},
    {"mapred.output.compression.type", "mapreduce.output.fileoutputformat.compress.type"},
    {"mapred.reduce.child.java.opts", "mapreduce.reduce.java.opts"},
    {"mapred.reduce.tasks", "mapreduce.job.reduces"},
    {"mapred.reduce.tasks.speculative.execution", "mapreduce.reduce.speculative"},
    {"mapred.task.timeout", "mapreduce.task.timeout"},
}};

std::string_view take_cell(std::string_view& line) {
  const std::string_view cell = line.substr(0, line.find('\t'));
  line.remove_prefix(std::min(line.size(), cell.size() + 1));
  return cell;
}

using Definitions = std::unordered_map<std::string_view, Definition>;

Definitions index_lines(std::string_view table) {
  const std::vector<std::string_view> lines = source::split(table, '\n');
  Definitions definitions(lines.size());
  for (std::string_view line : lines) {
    const std::string_view key = take_cell(line);
    if (!key.empty()) definitions.emplace(key, Definition{key, take_cell(line), take_cell(line), take_cell(line)});
  }
  return definitions;
}

/// Indexed on first use, since a run seldom needs more than one version.
const Definitions& definitions_of(Release version) {
  static std::array<std::once_flag, kRecorded.size()> indexed;
  static std::array<Definitions, kRecorded.size()> all;
  const auto place = static_cast<std::size_t>(version);
  std::call_once(indexed.at(place), [&] { all[place] = index_lines(kRecorded[place]); });
  return all[place];
}

const Definitions& definitions_of(Distribution distribution) {
  static const auto all = [] {
    std::array<Definitions, kChangedByVendors.size()> indexed;
    std::ranges::transform(kChangedByVendors, indexed.begin(), index_lines);
    return indexed;
  }();
  return all.at(static_cast<std::size_t>(distribution));
}

const Definition* search(Release version, std::string_view key) {
  const Definitions& definitions = definitions_of(version);
  const auto found = definitions.find(key);
  return found == definitions.end() ? nullptr : &found->second;
}

}  // namespace

std::string_view canonical_key(std::string_view key) {
  if (key.starts_with("hive.")) return key;
  const auto* const renamed = std::ranges::find(kRenamed, key, &Renamed::old_key);
  return renamed == kRenamed.end() ? key : renamed->key;
}

const Definition* find_definition(Release version, std::string_view key) {
  key = canonical_key(key);
  if (const Definition* found = search(version, key); found != nullptr || key.starts_with("hive.")) return found;
  const auto* const renamed = std::ranges::find(kRenamed, key, &Renamed::key);
  return renamed == kRenamed.end() ? nullptr : search(version, renamed->old_key);
}

const Definition* find_definition(Distribution distribution, std::string_view key) {
  if (distribution == Distribution::Apache) return nullptr;
  const Definitions& definitions = definitions_of(distribution);
  const auto found = definitions.find(key);
  return found == definitions.end() ? nullptr : &found->second;
}

const Definition* find_definition(const Target& target, std::string_view key) {
  const Definition* changed = find_definition(target.distribution, key);
  if (changed == nullptr) return find_definition(release_of(target), key);
  return changed->type == kDropped ? nullptr : changed;
}

std::vector<std::string> all_keys(const Target& target) {
  std::vector<std::string> keys;
  for (const std::string_view table : {kRecorded.at(static_cast<std::size_t>(release_of(target))),
                                       kChangedByVendors.at(static_cast<std::size_t>(target.distribution))}) {
    for (std::string_view line : source::split(table, '\n')) {
      const std::string_view key = take_cell(line);
      if (find_definition(target, key) != nullptr) keys.emplace_back(key);
    }
  }
  return keys;
}

std::vector<std::string> hadoop_keys() {
  std::vector<std::string> keys{"tez.queue.name", "parquet.compression"};
  for (const Renamed& each : kRenamed) keys.insert(keys.end(), {std::string(each.old_key), std::string(each.key)});
  for (const KeyDescriptor& each : kKeys) {
    if (!each.name.starts_with("hive.")) keys.emplace_back(each.name);
  }
  return keys;
}

std::string_view choices_of(const Definition& definition) {
  // Hive compares these two with "strict", and takes any other text for the opposite.
  const bool mode = definition.key == "hive.mapred.mode" || definition.key == "hive.exec.dynamic.partition.mode";
  return definition.choices.empty() && mode ? "strict,nonstrict" : definition.choices;
}

std::string_view values_of(const Target& target, std::string_view key) {
  const Definition* definition = find_definition(target, key);
  const auto read = Key::find(key);
  const bool flag =
      definition != nullptr ? definition->type == "boolean" : read && read->descriptor().type == KeyType::Flag;
  return flag ? "true,false" : definition != nullptr ? choices_of(*definition) : "";
}

bool is_among(std::span<const std::string> patterns, std::string_view key) {
  return std::ranges::any_of(patterns, [&](std::string_view pattern) {
    return pattern.ends_with('*') ? key.starts_with(pattern.substr(0, pattern.size() - 1)) : key == pattern;
  });
}

}  // namespace advisor::settings
