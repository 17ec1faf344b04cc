#include "settings/definitions.h"

#include <algorithm>
#include <array>

#include "settings/behaviour.h"
#include "source/ascii.h"

namespace advisor::settings {
namespace {

using namespace std::string_view_literals;

// Lines of key, type, default and choices, sorted by key. Text needs no relocation, so it costs nothing at start-up.
constexpr PerVersion<std::string_view> kRecorded{{
#include "settings/recorded.inc"
}};
static_assert(!kRecorded.values.back().empty(), "every version needs a file in testdata/recorded/settings");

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

std::optional<Definition> search(std::string_view lines, std::string_view key) {
  while (!lines.empty()) {
    const std::size_t middle = lines.size() / 2;
    const std::size_t begin = middle == 0 ? 0 : lines.rfind('\n', middle - 1) + 1;
    const std::size_t end = std::min(lines.find('\n', middle), lines.size() - 1);
    std::string_view line = lines.substr(begin, end - begin);
    const std::string_view found = take_cell(line);
    if (found == key) return Definition{found, take_cell(line), take_cell(line), take_cell(line)};
    lines = key < found ? lines.substr(0, begin) : lines.substr(end + 1);
  }
  return std::nullopt;
}

}  // namespace

std::string_view canonical_key(std::string_view key) {
  if (key.starts_with("hive.")) return key;
  const auto* const renamed = std::ranges::find(kRenamed, key, &Renamed::old_key);
  return renamed == kRenamed.end() ? key : renamed->key;
}

std::optional<Definition> find_definition(HiveVersion version, std::string_view key) {
  key = canonical_key(key);
  if (const auto found = search(kRecorded[version], key)) return found;
  const auto* const renamed = std::ranges::find(kRenamed, key, &Renamed::key);
  return renamed == kRenamed.end() ? std::nullopt : search(kRecorded[version], renamed->old_key);
}

std::vector<std::string> all_keys(HiveVersion version) {
  std::vector<std::string> keys;
  for (std::string_view line : source::split(kRecorded[version], '\n')) {
    if (!line.empty()) keys.emplace_back(take_cell(line));
  }
  return keys;
}

}  // namespace advisor::settings
