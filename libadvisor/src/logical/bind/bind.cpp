#include "logical/bind/bind.h"

#include <utility>

#include "logical/bind/changes.h"
#include "logical/bind/queries.h"
#include "logical/bind/writes.h"

namespace advisor::logical {
namespace {

using binding::Context;

void bind_creation(const syntax::TableName& name, const syntax::Query& query, source::Range statement,
                   const Context& context) {
  Destination destination{.kind = DestinationKind::CreateTable,
                          .name = context.binder->catalog.qualify(name.database, name.name),
                          .range = {statement.begin, name.range.end}};
  add_output(std::move(destination), bind_query(query, context), context.builder());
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
    return bind_creation(view->view, *view->query, statement.range, context);
  }
  if (const auto* create = std::get_if<syntax::CreateTable>(&node)) {
    bind_creation(create->table, *create->query, statement.range, context);
    for (const syntax::ColumnDefinition& key : create->partition_columns) {
      context.builder().query().outputs.back().destination.partition.push_back({key.name.text});
    }
    return;
  }
  add_output({}, bind_query(std::get<syntax::Query>(node), context), context.builder());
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
  return std::move(binder.builder).finish();
}

BoundQuery bind(const syntax::Query& query, const catalog::Catalog& catalog, const settings::Settings& settings) {
  binding::Binder binder{catalog, settings};
  add_output({}, bind_query(query, Context{&binder}), binder.builder);
  return std::move(binder.builder).finish();
}

}  // namespace advisor::logical
