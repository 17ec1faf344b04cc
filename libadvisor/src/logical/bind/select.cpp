#include "logical/bind/select.h"

#include <algorithm>
#include <utility>

#include "catalog/declare.h"
#include "logical/bind/expressions.h"
#include "logical/bind/functions.h"
#include "logical/bind/grouping.h"
#include "logical/bind/ordering.h"
#include "logical/bind/select_list.h"
#include "logical/bind/type_checks.h"
#include "logical/bind/validate/query_block.h"
#include "logical/bind/validate/terms.h"
#include "logical/bind/windows.h"
#include "logical/cbo/traits.h"
#include "logical/traverse.h"
#include "syntax/walk.h"

namespace advisor::logical::binding {
namespace {

using GroupKind = syntax::GroupBy::Kind;

bool calls_table_function(const syntax::Select& select) {
  if (select.items.size() != 1 || select.items.front().expr.kind != syntax::ExprKind::Call) return false;
  const syntax::SelectItem& item = select.items.front();
  return item.aliases.size() > 1 || function_kind(item.expr.text) == FunctionKind::Table;
}

/// Binds all clauses of one query block over its input, and then stacks the relations that they call for.
class QueryBlock {
 public:
  QueryBlock(const syntax::Select& select, Input input, const Context& context)
      : select_(select),
        builder_(context.builder()),
        top_(std::move(input.relation)),
        scope_(std::move(input.scope)),
        plain_(context.over(scope_.get())),
        grouping_(builder_, *scope_),
        windows_(select.windows) {}

  Rows bind() && {
    if (select_.where) {
      validate_pruning(select_.where->expr, *top_, plain_);
      ExprPtr predicate = bind_expr(select_.where->expr, plain_);
      check_keys_in_where(predicate, *top_, plain_);
      push(Filter{std::move(predicate)}, select_.where->range);
    }
    bind_clauses();
    validate_block(select_, list_, plain_);
    add_aggregation_and_windows();
    note_idioms();
    if (select_.transform) return ordered(add_transform());
    if (calls_table_function(select_)) {
      Generate node{.function = list_.items.front().value, .lateral = false};
      return ordered(
          generate(top_, std::move(node), select_.items.front().aliases, plain_.at(select_.items_range), builder_));
    }
    return add_projection();
  }

 private:
  template <typename Node>
  Node& push(Node node, source::Range range) {
    top_ = builder_.add(std::move(node), {top_}, plain_.at(range));
    return std::get<Node>(top_->node);
  }

  void bind_clauses() {
    const auto& group_by = select_.group_by;
    if (group_by && group_by->kind != GroupKind::Plain) grouping_.set_grouping_sets(count_grouping_sets(*group_by));
    Context context = plain_;
    context.grouping = &grouping_;
    context.windows = &windows_;
    context.group_by = group_by ? &*group_by : nullptr;
    list_ = bind_select_list(select_, context);
    if (group_by) bind_keys(*group_by);
    if (group_by && select_.having) allow_aliases_of_results();

    Aliases aliases;
    context.aliases = &aliases;
    if (select_.having || select_.qualify) {
      for (const SelectItem& item : list_.items) {
        if (item.aliased && !names_key(item.name)) aliases.emplace(item.name, item.value);
      }
    }
    if (select_.qualify) qualify_ = bind_expr(select_.qualify->expr, context);
    if (select_.having) having_ = bind_expr(select_.having->expr, context);
    if (select_.transform || calls_table_function(select_)) return;
    const syntax::Ordering& ordering = select_.ordering;
    if (!ordering.order_by && !ordering.cluster_by && !ordering.distribute_by && !ordering.sort_by) return;
    for (const SelectItem& item : list_.items) aliases.emplace(item.name, item.value);
    sort_ = bind_sort_keys(list_.items, context);
  }

  std::optional<Relation> bind_sort_keys(std::span<const SelectItem> items, const Context& context) const {
    bool& unread = plain_.binder->in_unread_clause;
    const bool earlier = std::exchange(
        unread, unread || (select_.ordering.order_by && (select_.ordering.cluster_by || drops_order(select_, plain_))));
    std::optional<Relation> sort = bind_sort(select_.ordering, items, context);
    unread = earlier;
    return sort;
  }

  /// After HAVING, Hive lets the select list name a result of the grouping by its alias, in a window too.
  void allow_aliases_of_results() {
    const auto allow = [&](const syntax::Expr& part, bool in_window) {
      const auto names = [&](const syntax::SelectItem& item) {
        return !item.aliases.empty() && item.aliases.front().text == part.text &&
               (in_window || (role_of(item.expr, plain_) == CallRole::Aggregate && !item.range.contains(part.range)));
      };
      if (part.kind == syntax::ExprKind::Column && std::ranges::any_of(select_.items, names))
        builder_.withdraw(part.range);
      return false;
    };
    for (const syntax::SelectItem& item : select_.items) {
      syntax::contains(item.expr, [&](const syntax::Expr& part) {
        if (part.window() == nullptr) return allow(part, false);
        return syntax::contains(part, [&](const syntax::Expr& inner) { return allow(inner, true); });
      });
    }
  }

  bool names_key(const std::string& name) {
    const auto match = scope_->find({"", name});
    return match && grouping_.is_key(builder_.read(match->column));
  }

  void bind_keys(const syntax::GroupBy& group_by) {
    for (const syntax::Expr& key : group_by.keys) {
      const ExprPtr item = group_by.kind == GroupKind::Plain
                               ? item_at_position(key, list_.items, "hive.groupby.position.alias", plain_.settings())
                               : nullptr;
      const auto is_input = [&](ColumnId column) { return scope_->gave(column); };
      grouping_.add_key(item && std::ranges::all_of(columns_of(*item), is_input) ? item : bind_expr(key, plain_));
    }
    if (!group_by.keys.empty()) return;
    for (const std::vector<syntax::Expr>& set : group_by.sets) {
      for (const ExprPtr& key : bind_exprs(set, plain_)) grouping_.add_key(key);
    }
  }

  void add_aggregation_and_windows() {
    Relation window{Window{windows_.calls()}};
    if (select_.group_by || !grouping_.empty()) {
      const auto regroup = [&](ExprPtr& value) { value = value ? grouping_.above(value) : nullptr; };
      for (SelectItem& item : list_.items) regroup(item.value);
      regroup(having_);
      regroup(qualify_);
      change_exprs(window, regroup);
      if (sort_) change_exprs(*sort_, regroup);
      aggregate_ = &push(grouping_.aggregate(), select_.group_by ? select_.group_by->range : select_.items_range);
    }

    const auto is_window = [&](ColumnId column) {
      return std::ranges::any_of(windows_.calls(), [&](const WindowCall& each) { return each.call.column == column; });
    };
    const bool having_last = having_ && std::ranges::any_of(columns_of(*having_), is_window);
    if (having_ && !having_last) push(Filter{having_}, select_.having->range);
    if (!windows_.calls().empty()) push(std::get<Window>(std::move(window.node)), select_.items_range);
    if (having_last) push(Filter{having_}, select_.having->range);
    if (qualify_) push(Filter{qualify_}, select_.qualify->range);
  }

  void note_idioms() {
    Idioms& idioms = builder_.query().idioms;
    if (select_.having && aggregate_ == nullptr) idioms.loose_having = true;
    if (!select_.having && windows_.calls().empty()) return;
    const bool minds_aliases = select_.having && !traits::kTakesAliasesInHaving.has(plain_.settings().version());
    for (const syntax::SelectItem& item : select_.items) {
      idioms.covered_distinct |= syntax::contains(item.expr, &syntax::Expr::distinct);
      const bool aggregates = item.expr.kind == syntax::ExprKind::Call && item.expr.window() == nullptr &&
                              function_kind(item.expr.text) == FunctionKind::Aggregate;
      if (!minds_aliases || !aggregates || item.aliases.empty()) continue;
      idioms.loose_having |= syntax::contains(select_.having->expr, [&](const syntax::Expr& part) {
        return part.kind == syntax::ExprKind::Column && part.qualifier.empty() &&
               part.text == item.aliases.front().text;
      });
    }
  }

  Rows add_transform() {
    Transform transform;
    for (const SelectItem& item : list_.items) transform.args.push_back(item.value);
    push(std::move(transform), select_.transform->range);
    Rows rows{top_};
    const auto add = [&](const std::string& name, const syntax::Type* type) {
      top_->output.push_back(
          builder_.add_column(name, type ? catalog::to_type(*type) : catalog::Type{catalog::TypeKind::String}));
      rows.fields.push_back({name, top_->output.back()});
    };
    for (const auto& [name, type] : select_.transform->columns) add(name.text, type ? &*type : nullptr);
    if (rows.fields.empty()) {
      add("key", nullptr);
      add("value", nullptr);
    }
    return rows;
  }

  /// After a script or a table function, sort keys see only its columns.
  Rows ordered(Rows rows) const {
    const Input input = input_of({}, rows, builder_);
    std::vector<SelectItem> items;
    Aliases aliases;
    for (const Field& field : rows.fields) {
      items.push_back({field.name, builder_.read(field.column)});
      aliases.emplace(field.name, items.back().value);
    }
    Context context = plain_.over(input.scope.get());
    context.aliases = &aliases;
    rows.relation = add_ordering(rows.relation, bind_sort_keys(items, context), select_.ordering, context);
    return rows;
  }

  /// A column of an enclosing query gets an id of its own, since the input does not pass it on.
  Assignment assign(const SelectItem& item) {
    const Expr& value = *item.value;
    const bool outer =
        value.kind == ExprKind::Column && value.column < first_own_column_ && !scope_->gave(value.column);
    if (outer) return {builder_.add_column(item.name, value.type), item.value};
    return builder_.assign(item.value, item.name);
  }

  /// Makes the sort read the select list's results, and adds to the list the other columns that it reads.
  void read_sort_keys_from(std::vector<Assignment>& items) {
    ExprMap<ColumnId> selected;
    for (const Assignment& item : items) selected.emplace(item.expr, item.column);
    change_exprs(*sort_, [&](ExprPtr& key) {
      key = replace(key, [&](const ExprPtr& part) -> ExprPtr {
        if (part != key && part->args.empty() && part->kind != ExprKind::Column) return nullptr;
        const auto found = selected.find(part);
        if (found != selected.end()) return builder_.read(found->second, part->range);
        if (part->kind != ExprKind::Column) return nullptr;
        items.push_back({part->column, part});
        selected.emplace(part, part->column);
        return part;
      });
    });
  }

  Rows add_projection() {
    Rows rows;
    Project project{.star = select_.items.size() == 1 && select_.items.front().expr.kind == syntax::ExprKind::Star};
    for (const SelectItem& item : list_.items) {
      project.items.push_back(assign(item));
      rows.fields.push_back({item.name, project.items.back().column});
    }
    if (sort_) read_sort_keys_from(project.items);
    std::vector<Project*> lists{&push(std::move(project), select_.items_range)};
    const std::vector<Assignment>& items = lists.front()->items;

    Aggregate* distinct = nullptr;
    if (select_.distinct) {
      distinct = &push(Aggregate{.select_distinct = true}, select_.items_range);
      std::unordered_set<ColumnId> seen;
      for (const Assignment& item : items) {
        if (seen.insert(item.column).second) distinct->keys.push_back({item.column, builder_.read(item.column)});
      }
    }
    top_ = add_ordering(top_, std::move(sort_), select_.ordering, plain_);
    if (items.size() != rows.fields.size() || (distinct != nullptr && distinct->keys.size() != items.size())) {
      lists.push_back(&push(Project{}, {}));
      for (const Field& field : rows.fields) lists.back()->items.push_back({field.column, builder_.read(field.column)});
    }
    rows.relation = top_;
    if (list_.open_star || list_.has_hole) rows.dynamic_columns = open(std::move(lists), distinct);
    return rows;
  }

  /// Carries a column that an enclosing query names through every relation of this block that lists its columns.
  std::shared_ptr<DynamicColumns> open(std::vector<Project*> lists, Aggregate* distinct) {
    return std::make_shared<DynamicColumns>([lists = std::move(lists), distinct, grouped = aggregate_,
                                             star = list_.open_star, scope = scope_,
                                             &builder = builder_](const std::string& name) {
      const auto column = star ? scope->discover({*star, name}) : std::nullopt;
      const Assignment item = builder.assign(column ? builder.read(*column) : unknown_value(name), name);
      const Assignment passed{item.column, builder.read(item.column)};
      const auto add = [](std::vector<Assignment>& items, const Assignment& added) {
        if (std::ranges::find(items, added.column, &Assignment::column) == items.end()) items.push_back(added);
      };
      if (column && grouped != nullptr) add(grouped->keys, passed);
      for (Project* list : lists) add(list->items, list == lists.front() ? item : passed);
      if (distinct != nullptr) add(distinct->keys, passed);
      return item.column;
    });
  }

  const syntax::Select& select_;
  Builder& builder_;
  Draft top_;
  std::shared_ptr<Scope> scope_;
  Context plain_;
  Grouping grouping_;
  Windows windows_;
  SelectList list_;
  ExprPtr having_;
  ExprPtr qualify_;
  std::optional<Relation> sort_;
  Aggregate* aggregate_ = nullptr;
  std::size_t first_own_column_ = builder_.query().columns.size();
};

}  // namespace

Rows bind_select(const syntax::Select& select, const Context& context) {
  return bind_select(
      select, select.from ? bind_from(*select.from, select.hints, context) : dummy_input(context.builder()), context);
}

Rows bind_select(const syntax::Select& select, Input input, const Context& context) {
  if (!select.lateral_views.empty()) {
    input.scope = std::make_shared<Scope>(*input.scope);
    add_lateral_views(input, select.lateral_views, context);
  }
  return QueryBlock(select, std::move(input), context).bind();
}

Rows select_all(Rows rows, const syntax::Ordering& ordering, const Context& context) {
  const syntax::Select select{.items = {{.expr = {.kind = syntax::ExprKind::Star}}}, .ordering = ordering};
  return bind_select(select, input_of({}, std::move(rows), context.builder()), context);
}

}  // namespace advisor::logical::binding
