#include "logical/bind/type_checks.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>
#include <vector>

#include "logical/bind/constant_checks.h"
#include "logical/bind/functions.h"
#include "logical/bind/operands.h"
#include "logical/bind/scope.h"
#include "logical/bind/types.h"
#include "logical/bind/validate/traits.h"
#include "logical/conversion.h"
#include "source/ascii.h"
#include "source/wording.h"
#include "syntax/lexer.h"

namespace advisor::logical::binding {
namespace {

using catalog::Type;
using catalog::TypeKind;
using Answer = Judgement::Answer;

/// A variable may hold several arguments, or an operator that takes part of its neighbour.
bool may_expand(const syntax::Expr& expr) {
  return expr.kind == syntax::ExprKind::Placeholder || expr.kind == syntax::ExprKind::Star ||
         (expr.kind == syntax::ExprKind::Column && (syntax::has_placeholder(expr.text) || expr.quoted) &&
          !std::ranges::all_of(expr.text, source::is_word));
}

/// Such a type has no other in common with a number, a text or a time.
bool converts_to_nothing(const Type& type) { return type.kind == TypeKind::Boolean || type.kind == TypeKind::Binary; }

/// Whether the value is a column of a table that the relation reads.
bool scans(const Relation& relation, const Expr& value) {
  if (relation.is<Scan>())
    return value.kind == ExprKind::Column && std::ranges::count(relation.output, value.column) > 0;
  return std::ranges::any_of(relation.inputs, [&](const RelationPtr& input) { return scans(*input, value); });
}

Refusal unlike_keys(source::Range range, const Type& left, const Type& right) {
  return {Refusal::Kind::Type, range, fmt::format("{} cannot be joined with {}.", type_name(left), type_name(right)),
          "Give both sides one type."};
}

/// `lag(x, 1L)` and `ntile(4L)` need an INT, which only the optimizer makes of the constant.
Operands with_narrowed_count(const syntax::Expr& call, std::span<const ExprPtr> args, const Context& context) {
  const std::size_t place = call.text == "ntile" ? 0 : 1;
  const bool narrows = call.window() != nullptr && source::is_one_of(call.text, {"lag", "lead", "ntile"}) &&
                       place < args.size() && call.children[place].kind == syntax::ExprKind::Number &&
                       args[place]->type.is_integer() && args[place]->type.kind != TypeKind::Int &&
                       traits::kNarrowsIntegersInWindows.has(context.settings().version());
  if (!narrows) return {call, args, context};
  context.refuse_unless_optimized(
      {Refusal::Kind::Call, call.children[place].range,
       fmt::format("The count of `{}` is {}, and not an INT.", call.text, type_name(args[place]->type)),
       "Write the number without its suffix."});
  std::vector<ExprPtr> narrowed(args.begin(), args.end());
  narrowed[place] = literal(args[place]->name, TypeKind::Int);
  return {call, narrowed, context};
}

/// The type that holds both, given its outline.
Type holding(const Type& outline, const Type& a, const Type& b) {
  const Type common = common_type(a, b);
  if (outline.kind == TypeKind::Unknown) return guess(common);
  const bool differ = a.is_complex() && b.is_complex() && !(a == b);
  Type type = common.kind == outline.kind ? common : a.kind == outline.kind ? a : b.kind == outline.kind ? b : outline;
  type.guessed = outline.guessed || differ || (type.is_complex() && (a.guessed || b.guessed));
  return type;
}

void check_parts(const Type& earlier, const Type& next, source::Range range, Refusal::Kind kind,
                 const Context& context) {
  if (have_common_parts(earlier, next)) return;
  context.refuse({kind, range,
                  fmt::format("This value is {}, but the one that it stands in for is {}.", spelled_out(next),
                              spelled_out(earlier)),
                  "Maps and structs are not converted: build both with exactly one type.", 10016});
}

/// Widens the type of the values so far by each next one, as Hive does for results that stand for each other.
Type widen(std::string_view form, std::string_view subject, const syntax::Expr& written, std::span<const ExprPtr> args,
           std::span<const std::size_t> places, const Context& context) {
  Type type = args[places.front()]->type;
  for (const std::size_t place : places.subspan(1)) {
    const source::Range range = written.children[place].range;
    const Type& next = args[place]->type;
    const source::Range first = place == places[1] ? written.children[places.front()].range : source::Range{};
    const Refusal::Kind kind = written.kind == syntax::ExprKind::Case ? Refusal::Kind::Type : Refusal::Kind::Call;
    check_parts(type, next, range, kind, context);
    const auto outline =
        Operands(range, context)
            .add(type, first)
            .add(next, range)
            .ask(form, kind, [&](const Mismatch& mismatch, Answer) {
              return describe_operands(fmt::format("{} have no common type: they are {{}}.", subject), mismatch);
            });
    if (!outline) return {};
    type = holding(form == "array" ? part_type(*outline, 0) : *outline, type, next);
  }
  return type;
}

std::vector<std::size_t> every(std::size_t step, std::size_t first, std::size_t end) {
  std::vector<std::size_t> places;
  for (; first < end; first += step) places.push_back(first);
  return places;
}

std::optional<Type> check_arguments(std::string_view function, std::string_view recorded_as, Operands operands) {
  return operands.ask(recorded_as, Refusal::Kind::Call, [&](const Mismatch& mismatch, Answer answer) {
    return answer == Answer::WrongCount ? describe_count(function, mismatch) : describe_arguments(function, mismatch);
  });
}

/// Hive passes these other arguments than are written.
bool has_hidden_arguments(const syntax::Expr& call) {
  return call.star || (call.distinct && call.text == "count") || (call.detail && !call.detail->within_group.empty());
}

/// The `*` of a scalar function stands for every column, which a grouping would change.
bool passes_known_columns(const syntax::Expr& call, const Context& context) {
  return call.star && call.window() == nullptr && function_kind(call.text) == FunctionKind::Scalar &&
         context.scope != nullptr && !context.scope->is_open() && context.group_by == nullptr &&
         context.aliases == nullptr;
}

/// After a grouping the `*` stands for its keys and aggregates, which only a function of any number of values takes.
void check_grouped_star(const syntax::Expr& call, const Context& context) {
  const Signature* signature = find_signature(call.text, context.settings().version());
  if (!call.star || call.window() != nullptr || context.group_by == nullptr || signature == nullptr ||
      function_kind(call.text) != FunctionKind::Scalar ||
      (signature->step() == 1 && signature->takes(context.group_by->keys.size()))) {
    return;
  }
  context.refuse(
      {.kind = Refusal::Kind::Call,
       .range = call.range,
       .message = fmt::format("`{}` is no aggregate, so its `*` stands for every key of the grouping.", call.text),
       .help = "Name its arguments.",
       .certain = false});
}

void check_macro_call(const syntax::Expr& call, const Context& context) {
  const std::optional<std::size_t> wanted = context.binder->catalog.macro_parameters(call.text);
  if (!wanted || *wanted == call.children.size() || call.star || std::ranges::any_of(call.children, may_expand)) return;
  context.refuse({Refusal::Kind::Call, call.range,
                  fmt::format("The macro `{}` takes {}, and is given {}.", call.text,
                              source::counted(static_cast<std::int64_t>(*wanted), "argument"), call.children.size()),
                  "Give a value for each of its parameters.", 10015});
}

void check_condition(const syntax::Expr& written, const Expr& value, std::string_view form, const Context& context) {
  Operands operands(written.range, context);
  operands.add(value, {});
  if (form.ends_with(" x") && form.starts_with("x ")) operands.add(Type{TypeKind::Boolean}, {});
  operands.ask(form, Refusal::Kind::Type, [&](const Mismatch&, Answer) -> Refusal {
    return {.range = written.range,
            .message = fmt::format("This condition is {}, but must be BOOLEAN.", type_name(value.type)),
            .help = value.type.kind == TypeKind::Void
                        ? "Write `CAST(NULL AS BOOLEAN)`."
                        : "Compare the value with something, or test it with IS NOT NULL."};
  });
}

/// Hive looks for one type for the whole list, which text may provide where a pair has none.
void check_list(std::string_view form, const syntax::Expr& written, std::span<const ExprPtr> args,
                std::span<const std::size_t> places, const Context& context) {
  const auto may_be_text = [&](std::size_t at) { return args[at]->type.is_text() || !is_known(args[at]->type); };
  const bool has_text = std::ranges::any_of(places, may_be_text);
  const Expr* judged = nullptr;
  for (const std::size_t place : places) {
    const Expr& item = *args[place];
    const bool becomes_text = has_text && !may_be_text(place) && !converts_to_nothing(item.type);
    if (becomes_text || (judged && judged->type == item.type)) continue;
    judged = &item;
    if (!Operands(written.children[place].range, context)
             .add(*args.front(), written.children.front().range)
             .add(item, written.children[place].range)
             .ask(form, "{} cannot be compared.")) {
      return;
    }
  }
}

/// Where ANY is no keyword, the parser takes it for a function.
void check_quantified_pattern(const syntax::Expr& like, const Context& context) {
  const syntax::Expr& pattern = like.children.back();
  if (pattern.kind != syntax::ExprKind::Call || pattern.text != "any" ||
      context.binder->catalog.declares_function("any"))
    return;
  context.refuse({Refusal::Kind::Unsupported, pattern.range, "LIKE ANY needs a later release.",
                  "Join one LIKE for each pattern with OR.", 10011});
}

void check_row_widths(const syntax::Expr& written, const Context& context) {
  const auto is_row = [](const syntax::Expr& each) {
    return each.kind == syntax::ExprKind::Tuple && std::ranges::none_of(each.children, may_expand);
  };
  const syntax::Expr& tested = written.children.front();
  if (!is_row(tested)) return;
  for (const syntax::Expr& row : written.children) {
    if (!is_row(row) || row.children.size() == tested.children.size()) continue;
    return context.refuse(
        {Refusal::Kind::Type, row.range,
         fmt::format("This row has {} values, but is compared with {}.", row.children.size(), tested.children.size()),
         "Give each row as many values as stand before IN."});
  }
}

Type check_index(const syntax::Expr& written, std::span<const ExprPtr> args, const Context& context) {
  const Type& container = args[0]->type;
  const source::Range index = written.children[1].range;
  if (container.kind == TypeKind::Map) {
    const Type key = part_type(container, 0);
    Operands(index, context)
        .add(*args[1], index)
        .add(key, {})
        .ask("x becomes x", Refusal::Kind::Type, [&](const Mismatch&, Answer) -> Refusal {
          const bool casts = !args[1]->type.is_complex();
          return {.range = index,
                  .message = fmt::format("The map's keys are {}, and this one is {}.", type_name(key),
                                         type_name(args[1]->type)),
                  .help = "Give the key the map's type.",
                  .cures = casts ? std::vector{cast_cure(index, args[1]->type, key)} : std::vector<Cure>()};
        });
    return part_type(container, 1);
  }
  Operands(written, args, context).ask("x[x]", Refusal::Kind::Type, [&](const Mismatch& mismatch, Answer) -> Refusal {
    if (container.kind == TypeKind::Array || !is_known(container)) {
      Refusal refusal = describe_operands("", mismatch);
      refusal.range = index;
      refusal.message = fmt::format("An array's index is {}, but must be an INT.", type_name(args[1]->type));
      if (refusal.cures.empty()) refusal.help = "Arrays count from 0.";
      return refusal;
    }
    return {.range = written.range,
            .message = fmt::format("Only an array or a map takes `[]`, and this is {}.", type_name(container)),
            .help = container.kind == TypeKind::Struct ? "Name a struct's field after a dot."
                                                       : "Make an array of text with `split`, or read JSON with "
                                                         "`get_json_object`."};
  });
  return container.kind == TypeKind::Array ? part_type(container, 0) : Type{};
}

Type check_arithmetic(const syntax::Expr& written, std::span<const ExprPtr> args, const Context& context) {
  check_interval_pair(written, context);
  const std::string sign = syntax::to_string(written.op);
  const auto is_day = [](const ExprPtr& arg) {
    return arg->type.kind == TypeKind::Date || arg->type.kind == TypeKind::Timestamp;
  };
  const auto outline = Operands(written, args, context)
                           .ask("x " + sign + " x", Refusal::Kind::Type, [&](const Mismatch& mismatch, Answer) {
                             Refusal refusal = describe_operands("`" + sign + "` cannot take {}.", mismatch);
                             if (std::ranges::none_of(args, is_day)) return refusal;
                             refusal.help = "Use `date_add`, `date_sub` or `datediff`, or add an INTERVAL.";
                             refusal.cures.clear();
                             return refusal;
                           });
  if (!outline) return {};
  const Type& a = args[0]->type;
  const Type& b = args[1]->type;
  // Which kind of interval it is, we do not keep.
  if (outline->kind == TypeKind::Unknown && (a.kind == TypeKind::Interval || b.kind == TypeKind::Interval)) {
    return guess(a.kind == TypeKind::Interval ? b : a);
  }
  if (outline->kind != TypeKind::Decimal) return *outline;
  if (!a.is_numeric() || !b.is_numeric()) return {};
  const Type type = decimal_arithmetic(sign, a, b, context.settings().version());
  return outline->guessed ? guess(type) : type;
}

}  // namespace

Type check_call(const syntax::Expr& written, std::span<const ExprPtr> args, const Context& context) {
  const std::string& name = written.text;
  const Release version = context.settings().version();
  check_macro_call(written, context);
  if (!function_kind(name, version) || context.binder->catalog.declares_function(name)) return {};
  if (name == "grouping") return guess({TypeKind::BigInt});
  const bool widens = name == "coalesce" || name == "greatest" || name == "least" || name == "nvl";
  if (name == "count" && args.empty() && written.window() != nullptr) return {TypeKind::BigInt};
  if (name != "coalesce" && passes_known_columns(written, context))
    check_arguments(name, name, Operands(written, args, context));
  check_grouped_star(written, context);
  if (has_hidden_arguments(written) || std::ranges::any_of(written.children, may_expand)) {
    return guess(result_type(name, args));
  }
  if (is_recorded(version)) check_constant_arguments(written, args, context);
  if (name == "if" && args.size() == 3)
    check_parts(args[1]->type, args[2]->type, written.children[2].range, Refusal::Kind::Call, context);
  const bool collects = name == "array" || name == "map";
  const Signature* signature = find_signature(name, version);
  if ((widens || collects) && args.size() > 1 && signature->takes(args.size())) {
    const std::size_t step = name == "map" ? 2 : 1;
    for (std::size_t first = 0; first < step; ++first) {
      Type type = widen(collects ? "array" : name, fmt::format("The arguments of `{}`", name), written, args,
                        every(step, first, args.size()), context);
      if (widens) return type;
      if (name == "array") return type.kind == TypeKind::Unknown ? type : complete_result(name, {}, args);
    }
  }
  const bool shifts_rows = written.window() != nullptr && (name == "lag" || name == "lead");
  const auto outline =
      check_arguments(name, shifts_rows ? name + " over" : name, with_narrowed_count(written, args, context));
  return outline ? complete_result(name, *outline, args) : Type{};
}

Type check_operator(const syntax::Expr& written, std::span<const ExprPtr> args, const Context& context) {
  using enum syntax::ExprKind;
  using syntax::Operator;
  const auto as_function = [&](std::string_view name, std::string_view sign) {
    const auto outline = Operands(written, args, context).ask(name, fmt::format("{} cannot take {{}}.", sign));
    return outline ? complete_result(name, *outline, args) : Type{};
  };
  switch (written.kind) {
    case And:
    case Or:
    case Not:
      for (std::size_t i = 0; i < args.size(); ++i) {
        check_condition(written.children[i], *args[i], written.kind == Not ? "not" : "x and x", context);
      }
      break;
    case Comparison:
      check_interval_pair(written, context);
      Operands(written, args, context)
          .ask(fmt::format("x {} x", syntax::to_string(written.op)), "{} cannot be compared.");
      break;
    case Between:
      Operands(written, args, context).ask("x between x", "BETWEEN cannot compare {}.");
      break;
    case In:
      check_row_widths(written, context);
      check_list("x in x", written, args, every(1, 1, args.size()), context);
      break;
    case Like:
      check_quantified_pattern(written, context);
      as_function(written.op == Operator::Like    ? "like"
                  : written.op == Operator::Rlike ? "rlike"
                                                  : "likeany",
                  written.op == Operator::Rlike ? "RLIKE" : "LIKE");
      break;
    case IsTrue:
    case IsFalse:
      as_function("istrue", written.kind == IsTrue ? "IS TRUE" : "IS FALSE");
      break;
    case Index:
      return check_index(written, args, context);
    case Unary:
      return written.op == Operator::BitNot ? as_function("~x", "`~`") : as_function("negative", "`-`");
    case Binary:
      return written.op == Operator::Concat ? as_function("concat", "`||`") : check_arithmetic(written, args, context);
    default:
      break;
  }
  return {TypeKind::Boolean};
}

Type check_case(const syntax::Expr& written, std::span<const ExprPtr> args, const Context& context) {
  const std::size_t first = written.has_operand ? 1 : 0;
  const std::vector<std::size_t> conditions = every(2, first, args.size() - 1);
  if (written.has_operand) {
    check_list("case x when x", written, args, conditions, context);
  } else {
    for (const std::size_t at : conditions) check_condition(written.children[at], *args[at], "when x", context);
  }
  std::vector<std::size_t> results = every(2, first + 1, args.size());
  if (written.has_else) results.push_back(args.size() - 1);
  Type type = widen("then x else x", "The results of this CASE", written, args, results, context);
  const bool collects = is_known(type) && (type.kind == TypeKind::Array || type.kind == TypeKind::Map);
  const auto is_null = [&](std::size_t at) {
    return args[at]->type.kind == TypeKind::Void || !is_known(args[at]->type);
  };
  if (collects && !written.has_else && std::ranges::none_of(results, is_null) &&
      traits::kNeedsElseForCollections.has(context.settings().version())) {
    const source::Range last = written.children.back().range;
    context.refuse_if_optimized({Refusal::Kind::Unsupported,
                                 written.range,
                                 "The cost-based optimizer fails on a CASE of arrays or maps that has no ELSE.",
                                 "Add `ELSE NULL`, which means the same.",
                                 0,
                                 {{"Add ELSE NULL", {{{last.end, last.end}, {" ", Cure::Keywords{"ELSE NULL"}}}}}},
                                 std::nullopt,
                                 !traits::kOptimizerNeedsStatistics.has(context.query_release())});
  }
  return type;
}

void check_join_key(const syntax::Expr& written, const Type& left, const Type& right, const Context& context) {
  const auto is_typed = [](const Type& type) { return is_known(type) && type.kind != TypeKind::Void; };
  if (!is_typed(left) || !is_typed(right) || !is_recorded(context.settings().version())) return;
  const bool fits = left.is_complex() || right.is_complex()
                        ? has_shape(left, right)
                        : left.kind == right.kind || (!converts_to_nothing(left) && !converts_to_nothing(right));
  if (fits) return;
  context.refuse(unlike_keys(written.range, left, right));
}

void check_keys_in_where(const ExprPtr& predicate, const Relation& from, const Context& context) {
  if (!from.is<Join>() || context.binder->in_insert_branch || !is_recorded(context.settings().version())) return;
  const auto is_stored = [&](const ExprPtr& side) { return is_known(side->type) && scans(from, *side); };
  for (const ExprPtr& term : conjuncts(predicate)) {
    if (!is_call(*term, Op::Equal)) continue;
    const Expr& left = *term->args[0];
    const Expr& right = *term->args[1];
    if (left.type.kind == right.type.kind || (!converts_to_nothing(left.type) && !converts_to_nothing(right.type)) ||
        !std::ranges::all_of(term->args, is_stored)) {
      continue;
    }
    bool inner = true;
    for (const Relation* join = &from; join->is<Join>();) {
      inner = inner && join->as<Join>()->kind == JoinKind::Inner;
      const auto side_of = [&](const Expr& key) { return scans(*join->inputs[1], key); };
      if (side_of(left) == side_of(right)) {
        join = join->inputs[side_of(left) ? 1 : 0].get();
        continue;
      }
      // The optimizer makes an outer join under such a filter an inner one.
      const Refusal refusal = unlike_keys(term->range, left.type, right.type);
      inner ? context.refuse(refusal) : context.refuse_if_optimized(refusal);
      break;
    }
  }
}

void check_cast(const syntax::Expr& written, const Expr& operand, const Type& type, const Context& context) {
  if (type.kind == TypeKind::Unknown || (written.kind == syntax::ExprKind::Cast && !written.text.empty())) return;
  Operands(written.range, context)
      .add(operand, {})
      .ask(cast_form(type), Refusal::Kind::Type, [&](const Mismatch&, Answer) -> Refusal {
        return {.range = written.range,
                .message = fmt::format("{} cannot be cast to {}.", type_name(operand.type), type_name(type)),
                .help = cast_help(operand.type, type)};
      });
}

void check_field(const syntax::Expr& written, const Expr& record, const Context& context) {
  constexpr int kInvalidDot = 10042;
  const Type type = record.type.kind == TypeKind::Array ? part_type(record.type, 0) : record.type;
  const std::string& name = written.text;
  if (!is_known(type) || syntax::has_placeholder(name) || !is_recorded(context.settings().version())) return;
  Refusal refusal{.kind = Refusal::Kind::Type, .range = written.range};
  if (type.kind != TypeKind::Struct) {
    refusal.message = fmt::format("Only a struct has fields, and `.{}` follows {}.", name, type_name(record.type));
    refusal.help = record.type.kind == TypeKind::Map ? fmt::format("Look a map's key up with `['{}']`.", name)
                                                     : "Read a field of JSON text with `get_json_object`.";
    refusal.code = kInvalidDot;
    return context.refuse(std::move(refusal));
  }
  if (!type.fields) return;
  std::vector<std::string> names;
  for (const catalog::Field& field : *type.fields) names.push_back(field.name);
  if (std::ranges::count(names, name) != 0 || std::ranges::any_of(names, syntax::has_placeholder)) return;
  const auto meant = source::nearest(name, names);
  refusal.message = fmt::format("The struct has no field `{}`.", name);
  refusal.missing_field = name;
  refusal.columns_in_scope = names;
  refusal.help = meant ? fmt::format("Did you mean `{}`?", *meant) : "Its fields are " + source::listed(names) + ".";
  context.refuse(std::move(refusal));
}

}  // namespace advisor::logical::binding
