#include "logical/bind/bind.h"

#include <algorithm>
#include <utility>

#include "logical/bind/changes.h"
#include "logical/bind/queries.h"
#include "logical/bind/validate/definitions.h"
#include "logical/bind/validate/optimizer.h"
#include "logical/bind/validate/shuffle_keys.h"
#include "logical/bind/validate/sources.h"
#include "logical/bind/validate/writes.h"
#include "logical/bind/writes.h"
#include "source/refusal.h"

namespace advisor::logical {
namespace {

using binding::Context;
using binding::Rows;

Rows bind_creation(const syntax::TableName& name, const syntax::Query& query, source::Range statement,
                   const Context& context) {
  Destination destination{.kind = DestinationKind::CreateTable,
                          .name = context.binder->catalog.qualify(name.database, name.name),
                          .range = {statement.begin, name.range.end}};
  Rows rows = bind_query(query, context);
  add_output(std::move(destination), rows, context.builder());
  return rows;
}

void bind_statement(const syntax::Statement& statement, const Context& context) {
  const auto& node = statement.node;
  if (const auto* explain = std::get_if<syntax::Explain>(&node)) return bind_statement(*explain->statement, context);
  if (const auto* insert = std::get_if<syntax::Insert>(&node)) return bind_insert(*insert, context);
  if (const auto* update = std::get_if<syntax::Update>(&node)) return bind_update(*update, context);
  if (const auto* deletion = std::get_if<syntax::Delete>(&node)) return bind_delete(*deletion, context);
  if (const auto* merge = std::get_if<syntax::Merge>(&node)) return bind_merge(*merge, context);
  if (const auto* analyze = std::get_if<syntax::Analyze>(&node))
    return bind_analyze(*analyze, statement.range, context);
  if (const auto* view = std::get_if<syntax::CreateView>(&node)) {
    context.binder->defines_view = true;
    return validate_create_view(*view, bind_creation(view->view, *view->query, statement.range, context), context);
  }
  if (const auto* create = std::get_if<syntax::CreateTable>(&node)) {
    const Rows rows = bind_creation(create->table, *create->query, statement.range, context);
    validate_create_table(*create, &rows, context);
    for (const syntax::ColumnDefinition& key : create->partition_columns) {
      context.builder().query().outputs.back().destination.partition.push_back({key.name.text});
    }
    return;
  }
  const auto& query = std::get<syntax::Query>(node);
  context.binder->needs_no_names = binding::needs_no_names(query, context.query_release());
  add_output({}, bind_query(query, context), context.builder());
}

void validate_definition(const syntax::Statement& statement, const Context& context) {
  const auto& node = statement.node;
  if (const auto* create = std::get_if<syntax::CreateTable>(&node)) validate_create_table(*create, nullptr, context);
  if (const auto* database = std::get_if<syntax::CreateDatabase>(&node)) validate_database(*database, context);
  if (const auto* macro = std::get_if<syntax::CreateMacro>(&node)) validate_macro(*macro, context);
  if (const auto* alter = std::get_if<syntax::AlterTable>(&node)) validate_alter(*alter, context);
  if (const auto* drop = std::get_if<syntax::Drop>(&node)) validate_drop(*drop, context);
  if (const auto* truncate = std::get_if<syntax::Truncate>(&node)) validate_truncate(*truncate, context);
  if (const auto* load = std::get_if<syntax::Load>(&node)) validate_load(*load, context);
  if (const auto* analyze = std::get_if<syntax::Analyze>(&node)) validate_analyze(*analyze, context);
  if (const auto* create = std::get_if<syntax::CreateFunction>(&node))
    validate_function(*create, statement.range, context);
  if (const auto* other = std::get_if<syntax::Administration>(&node)) validate_administration(*other, context);
  if (std::holds_alternative<syntax::CreateView>(node)) bind_statement(statement, context);
}

BoundQuery finish(binding::Binder& binder) {
  BoundQuery query = std::move(binder.builder).finish();
  binding::settle_optimizer_refusals(query, binder);
  binding::refuse_constant_keys(query, binder.settings);
  binding::refuse_wide_groupings(query, binder.settings);
  // Of several causes that are found at one place, the first is the one to mend.
  std::ranges::stable_sort(query.refusals, {}, [](const Refusal& refusal) { return refusal.range.begin; });
  const auto repeats = std::ranges::unique(query.refusals, {}, &Refusal::range);
  query.refusals.erase(repeats.begin(), repeats.end());
  return query;
}

}  // namespace

bool is_query(const syntax::Statement& statement) {
  const auto& node = statement.node;
  if (const auto* explain = std::get_if<syntax::Explain>(&node)) return is_query(*explain->statement);
  if (const auto* create = std::get_if<syntax::CreateTable>(&node)) return create->query != nullptr;
  if (const auto* view = std::get_if<syntax::CreateView>(&node)) return view->materialized;
  if (const auto* analyze = std::get_if<syntax::Analyze>(&node)) return !analyze->noscan;
  return std::holds_alternative<syntax::Query>(node) || std::holds_alternative<syntax::Insert>(node) ||
         std::holds_alternative<syntax::Update>(node) || std::holds_alternative<syntax::Delete>(node) ||
         std::holds_alternative<syntax::Merge>(node);
}

BoundQuery bind(const syntax::Statement& statement, const catalog::Catalog& catalog,
                const settings::Settings& settings) {
  binding::Binder binder{catalog, settings};
  bind_statement(statement, {&binder});
  return finish(binder);
}

std::vector<Refusal> validate(const syntax::Statement& statement, const catalog::Catalog& catalog,
                              const settings::Settings& settings) {
  binding::Binder binder{catalog, settings};
  try {
    validate_definition(statement, {&binder});
  } catch (const source::Refusal&) {
    return {};  // A view that is past the limits is still made, and the statements that read it say so.
  }
  return finish(binder).refusals;
}

BoundQuery bind(const syntax::Query& query, const catalog::Catalog& catalog, const settings::Settings& settings) {
  binding::Binder binder{catalog, settings};
  add_output({}, bind_query(query, Context{&binder}), binder.builder);
  return finish(binder);
}

std::vector<std::string> selected_names(const syntax::Query& query, const catalog::Catalog& catalog,
                                        const settings::Settings& settings) {
  try {
    BoundQuery bound = bind(query, catalog, settings);
    Output& output = bound.outputs.front();
    return output.columns_known && bound.refusals.empty() ? std::move(output.names) : std::vector<std::string>();
  } catch (const source::Refusal&) {
    return {};
  }
}

}  // namespace advisor::logical
