#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <set>
#include <string>

#include "catalog/declare.h"
#include "rules/upgrades/notes.h"
#include "settings/definitions.h"
#include "source/ascii.h"

namespace advisor::rules::upgrades {
namespace {

constexpr Topic kAcidTables{"managed tables and ACID",
                            "Other programs cannot read or write a transactional table's files. To keep a plain table, "
                            "write CREATE EXTERNAL TABLE with 'external.table.purge'='true'.",
                            true, Effect::Other};
constexpr Topic kTranslatedTables{"managed tables become external",
                                  "It goes under hive.metastore.warehouse.external.dir, if that is set.", false,
                                  Effect::Other};
constexpr Topic kWarehousePaths{"paths in the warehouse",
                                "Give the table a LOCATION, or ask for it with DESC FORMATTED.", true, Effect::Other};

/// The metastore makes an external table that purges of a managed one that is not transactional.
constexpr Versions kTranslatesPlainTables = since(Release::V4_0);

/// A setting of MapReduce, and what Tez reads in its place (DagUtils, TezSessionState, GenMapRedUtils).
struct Counterpart {
  std::string_view key;
  std::string_view on_tez;
  std::string_view effect;
};

constexpr std::string_view kIgnored = "is ignored";
constexpr std::string_view kFallback = "counts only while the cluster leaves Tez's own setting unset";
constexpr std::array<Counterpart, 8> kCounterparts{{
    {"mapreduce.job.queuename", "tez.queue.name", "does not move the open session"},
    {"mapreduce.map.memory.mb", "hive.tez.container.size", kFallback},
    {"mapreduce.reduce.memory.mb", "hive.tez.container.size", kIgnored},
    {"mapreduce.map.java.opts", "hive.tez.java.opts", kFallback},
    {"mapreduce.reduce.java.opts", "hive.tez.java.opts", kIgnored},
    {"mapreduce.input.fileinputformat.split.maxsize", "tez.grouping.max-size", "no longer decides the number of tasks"},
    {"hive.merge.mapfiles", "hive.merge.tezfiles", kIgnored},
    {"hive.merge.mapredfiles", "hive.merge.tezfiles", kIgnored},
}};

void note_created_table(Notes& notes, const syntax::CreateTable& create) {
  if (create.external || create.temporary) return;
  const lint::Context& context = notes.context();
  const catalog::Table table = catalog::declare(create, context.catalog(), context.settings());
  if (!table.storage_handler.empty()) return;
  const bool acid = table.transactional != catalog::Transactional::No;
  notes.add(kAcidTables, create.table.range, acid ? "is transactional" : "is a plain table", "the new table ");
  if (acid) return;
  notes.add(kTranslatedTables, create.table.range,
            notes.on(kTranslatesPlainTables) ? "is external and purges" : "is managed", "the new table ");
}

void note_warehouse_paths(Notes& notes) {
  const std::string_view text = notes.context().text();
  const Distribution distribution = notes.context().settings().target().distribution;
  const bool moved = distribution == Distribution::Hdp3 || distribution == Distribution::Cdp7;
  if (const auto* create = notes.context().as<syntax::CreateTable>(); create != nullptr && create->external) return;
  for (const std::string_view folder : {"/user/hive/warehouse", "/apps/hive/warehouse"}) {
    const std::size_t at = text.find(folder);
    if (at == std::string_view::npos) continue;
    notes.add(kWarehousePaths, {static_cast<std::uint32_t>(at), static_cast<std::uint32_t>(at + folder.size())},
              moved ? "has given way to /warehouse/tablespace" : "holds the managed tables");
  }
}

const script::Assignment* assignment_in(const Notes& notes) {
  const auto& set = notes.context().statement().source.assignment;
  return set && set->value && set->scope == script::Assignment::Scope::Configuration ? &*set : nullptr;
}

}  // namespace

void note_tables(Notes& notes) {
  if (const auto* create = notes.context().as<syntax::CreateTable>()) note_created_table(notes, *create);
  note_warehouse_paths(notes);
}

void note_engine_settings(std::vector<Notes>& statements) {
  std::set<std::string_view> assigned;
  for (const Notes& notes : statements) {
    if (const auto* set = assignment_in(notes)) assigned.insert(set->key);
  }
  // A SET is felt by the next query, which may run on another engine than was chosen when the SET ran.
  Engine engine =
      statements.empty() ? Engine::MapReduce : statements.front().context().script().after.settings.engine();
  for (auto notes = statements.rbegin(); notes != statements.rend(); ++notes) {
    if (notes->context().statement().query) engine = notes->context().settings().engine();
    const auto* set = assignment_in(*notes);
    if (set == nullptr || source::iequals(*set->value, "false")) continue;
    const auto* known = std::ranges::find(kCounterparts, settings::canonical_key(set->key), &Counterpart::key);
    if (known == kCounterparts.end() || assigned.contains(known->on_tez)) continue;
    const std::string help = fmt::format("Tez reads {}.", known->on_tez);
    const bool on_tez = engine == Engine::Tez;
    const bool made_up_for =
        known->on_tez == "hive.merge.tezfiles" && notes->context().settings().flag("hive.merge.tezfiles");
    if (made_up_for) continue;
    notes->add({"settings that lose their effect on Tez", help, on_tez, Effect::Cost}, set->key_range,
               on_tez ? fmt::format("{} under Tez", known->effect) : "takes effect");
  }
}

}  // namespace advisor::rules::upgrades
