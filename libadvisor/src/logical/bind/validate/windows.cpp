#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <limits>

#include "logical/bind/functions.h"
#include "logical/bind/mismatch.h"
#include "logical/bind/scope.h"
#include "logical/bind/validate/query_block.h"
#include "logical/bind/validate/terms.h"
#include "logical/bind/validate/traits.h"
#include "syntax/lexer.h"
#include "syntax/walk.h"

namespace advisor::logical::binding {
namespace {

using Bound = syntax::FrameBound;

constexpr std::int64_t kUnbounded = std::numeric_limits<std::int64_t>::max();

/// The distance from the current row.
std::int64_t offset_of(const Bound& bound) {
  if (bound.kind == Bound::Kind::CurrentRow) return 0;
  return (bound.kind == Bound::Kind::Preceding ? -1 : 1) * bound.amount.value_or(kUnbounded);
}

// WindowingSpec.validateAndMakeEffective and PTFTranslator.translate
class WindowCheck {
 public:
  WindowCheck(const syntax::Select& select, const syntax::Expr& call, const Context& context)
      : select_(select), call_(call), context_(context), version_(context.settings().version()) {}

  void run() && {
    if (!inherit()) return;
    if (frame_ != nullptr) check_frame(*frame_);
    if (call_.distinct && (frame_ != nullptr || !order_.empty()) &&
        traits::kRefusesSortedDistinctWindows.has(context_.settings().language()))
      lacks(fmt::format("{} has DISTINCT, and its window has ORDER BY or a frame.", label(call_)),
            "Keep only PARTITION BY, or count each value's first row with `row_number`.");
    check_sort_keys();
    check_arguments();
    check_nested_windows();
  }

 private:
  void refuse(source::Range range, std::string message, std::string help) const {
    context_.refuse({Refusal::Kind::Placement, range, std::move(message), std::move(help)});
  }
  void refuse_window(std::string message, std::string help) const {
    refuse(call_.range, std::move(message), std::move(help));
  }
  void lacks(std::string message, std::string help, std::vector<Cure> cures = {}) const {
    context_.refuse(
        {Refusal::Kind::Unsupported, call_.range, std::move(message), std::move(help), 0, std::move(cures)});
  }

  /// Takes each part from the first window of the chain that has it. False if the chain is broken.
  bool inherit() {
    const syntax::Window* link = call_.window();
    for (std::size_t links = 0; links <= select_.windows.size(); ++links) {
      if (partition_.empty()) partition_ = link->partition_by;
      if (order_.empty()) order_ = link->order_by;
      if (frame_ == nullptr && link->frame) frame_ = &*link->frame;
      if (link->base.empty()) return true;
      const auto base =
          std::ranges::find_if(select_.windows, [&](const auto& each) { return each.name.text == link->base; });
      if (base == select_.windows.end()) {
        if (syntax::has_placeholder(link->base)) return false;
        refuse_window(fmt::format("There is no window {}.", label(link->base)),
                      "Define it in this block's WINDOW clause.");
        return false;
      }
      link = &base->window;
    }
    refuse_window("The windows refer to each other in a circle.", "Spell one of them out.");
    return false;
  }

  bool takes_frame() const {
    static constexpr auto kFrameless = std::to_array<std::string_view>(
        {"cume_dist", "dense_rank", "lag", "lead", "ntile", "percent_rank", "rank", "row_number"});
    return std::ranges::count(kFrameless, call_.text) == 0;
  }

  void check_frame(const syntax::Frame& frame) const {
    const std::int64_t start = offset_of(frame.start);
    const std::int64_t end = offset_of(frame.end);
    const bool full = traits::kHasFullFrames.has(version_);
    const bool comparable = frame.start.kind != frame.end.kind || (full && frame.start.known && frame.end.known);
    if (start == kUnbounded || end == -kUnbounded || (start > end && comparable)) {
      return refuse_window("The frame ends before it starts.", "Write the earlier bound first.");
    }
    if (!takes_frame() && (start != -kUnbounded || end != kUnbounded)) {
      return refuse_window(fmt::format("{} takes no frame.", label(call_)), "Remove ROWS or RANGE.");
    }
    if ((frame.start.amount == 0 || frame.end.amount == 0) && traits::kRefusesZeroInFrames.has(version_)) {
      return lacks("A bound of the frame is 0 rows away.", "Write CURRENT ROW.");
    }
    if (!full && frame.end.kind == Bound::Kind::Preceding && start <= end) {
      return lacks("The frame ends before the current row.",
                   "End it at the current row, and take that row's value off.");
    }
    const bool measures = frame.start.amount || frame.end.amount;
    if (frame.rows) return;
    if (order_.empty() && (!full || (measures && traits::kRangeAmountNeedsOrder.has(version_)))) {
      return refuse_window("A RANGE frame has no ORDER BY.", "Sort the window, or count in ROWS.");
    }
    if (order_.size() > 1 && measures) {
      refuse_window("A RANGE frame with a distance has several sort keys.", "Keep one key, or count in ROWS.");
    }
  }

  /// Unknown for anything but a column.
  catalog::TypeKind type_of(const syntax::Expr& key) const {
    const Reference name{key.qualifier, key.text};
    if (!is_column(key) || !context_.scope->has_column(name)) return catalog::TypeKind::Unknown;
    const catalog::Type& type = context_.builder().column(context_.scope->find(name)->column).type;
    return type.guessed ? catalog::TypeKind::Unknown : type.kind;
  }

  void check_sort_keys() const {
    for (const syntax::Expr& key : partition_) {
      if (type_of(key) != catalog::TypeKind::Map) continue;
      refuse(key.range, fmt::format("The map {} cannot partition a window.", label(key)), "Use one of its values.");
    }
    for (const syntax::SortKey& key : order_) {
      if (type_of(key.expr) != catalog::TypeKind::Map || !call_.text.ends_with("rank")) continue;
      refuse(key.range, fmt::format("The map {} cannot be ranked.", label(key.expr)), "Use one of its values.");
    }
    if (!takes_frame() || (frame_ != nullptr && frame_->rows)) return;
    if (order_.size() > 1 && !traits::kHasFullFrames.has(version_)) {
      lacks(fmt::format("{} has a RANGE frame, as it does by default, and several sort keys.", label(call_)),
            "Add `ROWS BETWEEN UNBOUNDED PRECEDING AND CURRENT ROW`, which tells tied rows apart.");
    }
    for (const syntax::SortKey& key : order_) {
      const catalog::Type type{type_of(key.expr)};
      const bool came_later = type.kind == catalog::TypeKind::Date || type.kind == catalog::TypeKind::Boolean ||
                              (type.is_text() && type.kind != catalog::TypeKind::String);
      if (came_later && order_.size() == 1 && !traits::kRangesOverAllPrimitives.has(version_)) {
        lacks(fmt::format("A RANGE frame, which is the default, is sorted by the {} {}.", type_name(type),
                          label(key.expr)),
              "Cast the key to STRING, or count in ROWS.");
      }
      if (!type.is_complex() && type.kind != catalog::TypeKind::Binary) continue;
      refuse(key.range, fmt::format("A RANGE frame, which is the default, cannot be sorted by {}.", label(key.expr)),
             "Sort by a number, a text or a date, or count in ROWS.");
    }
  }

  void check_arguments() const {
    const auto& arguments = call_.children;
    const bool moves = call_.text == "lag" || call_.text == "lead";
    if (moves && arguments.size() > 1 && arguments[1].op == syntax::Operator::Minus &&
        arguments[1].children.size() == 1 && arguments[1].children[0].kind == syntax::ExprKind::Number &&
        arguments[1].children[0].text != "0") {
      refuse(arguments[1].range, fmt::format("The offset of {} is negative.", label(call_)),
             fmt::format("Use `{}` to look the other way.", call_.text == "lag" ? "lead" : "lag"));
    }
    if (call_.detail->ignore_nulls && !moves && !call_.text.ends_with("_value") && builtin_kind(call_.text, context_)) {
      context_.refuse({Refusal::Kind::Placement, call_.range, fmt::format("{} takes no IGNORE NULLS.", label(call_)),
                       "Remove it.", 10426});
    }
    if (traits::kFindsAggregatesInWindowCalls.has(version_)) return;
    std::size_t seen = 0;
    syntax::for_each_operand(call_, [&](const syntax::Expr& operand) {
      if (seen++ >= arguments.size() && traits::kFindsAggregatesInWindowKeys.has(version_)) return;
      const syntax::Expr* aggregate = find_call(operand, CallRole::Aggregate, context_);
      if (aggregate == nullptr || is_computed_plainly(*aggregate, select_)) return;
      lacks(fmt::format("The aggregate {} stands only inside a window.", label(*aggregate)),
            "Select the aggregate by itself too, or aggregate in a subquery.");
    });
  }

  /// Windows with the same keys are computed in one step, so neither can read the other.
  void check_nested_windows() const {
    const auto same_key = [](const syntax::SortKey& a, const syntax::SortKey& b) {
      return a.descending == b.descending && a.nulls == b.nulls && syntax::same_expression(a.expr, b.expr);
    };
    const auto check = [&](const syntax::Expr& part) {
      if (role_of(part, context_) != CallRole::Window) return false;
      WindowCheck inner(select_, part, context_);
      if (inner.inherit() && std::ranges::equal(partition_, inner.partition_, syntax::same_expression) &&
          std::ranges::equal(order_, inner.order_, same_key)) {
        refuse(part.range,
               fmt::format("The window function {} stands inside {}, whose window has the same keys.", label(part),
                           label(call_)),
               "Select it in a subquery, and use its alias in the enclosing query.");
      }
      return false;
    };
    for (const syntax::Expr& argument : call_.children) syntax::contains(argument, check);
  }

  const syntax::Select& select_;
  const syntax::Expr& call_;
  const Context& context_;
  Release version_;
  std::span<const syntax::Expr> partition_;
  std::span<const syntax::SortKey> order_;
  const syntax::Frame* frame_ = nullptr;
};

}  // namespace

void validate_windows(const syntax::Select& select, const Context& context) {
  std::vector<syntax::Name> names;
  for (const syntax::NamedWindow& window : select.windows) names.push_back(window.name);
  if (const syntax::Name* name = first_repeat(names)) {
    context.refuse({Refusal::Kind::Duplicate, name->range, fmt::format("Two windows are named {}.", label(name->text)),
                    "Rename one."});
  }
  bool used = false;
  const auto check = [&](const syntax::Expr& part) {
    if (role_of(part, context) == CallRole::Window) WindowCheck(select, part, context).run();
    used = used || part.window() != nullptr || (!names.empty() && has_variable(part));
    return false;
  };
  for (const syntax::SelectItem& item : select.items) syntax::contains(item.expr, check);
  if (select.qualify) syntax::contains(select.qualify->expr, check);
  if (used || names.empty() || select.ordering.order_by) return;
  context.refuse({Refusal::Kind::Placement, names.front().range, "The block defines a window, and no call has an OVER.",
                  fmt::format("Add `OVER {}` to the call that it is meant for, or remove the WINDOW clause.",
                              names.front().text)});
}

}  // namespace advisor::logical::binding
