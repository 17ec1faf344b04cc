#include <algorithm>
#include <unordered_map>
#include <unordered_set>

#include "rules/upgrades/notes.h"
#include "source/ascii.h"

namespace advisor::rules::upgrades {
namespace {

using catalog::TypeKind;
using logical::Op;

constexpr Topic kTimeZone{"time zones", "They agree only on a cluster that runs in UTC."};

/// from_unixtime, unix_timestamp and date_format ignore every time zone.
constexpr Versions kFunctionsInUtc = only(Release::V3_1);
/// A timestamp has no zone, so it is taken to be in UTC when it is converted from or to a number.
constexpr Versions kConversionsInUtc = since(Release::V3_1);

class ZoneUses {
 public:
  explicit ZoneUses(Notes& notes) : notes_(notes), calls_(notes.context().nodes().calls) {
    for (const logical::Relation* relation : notes.context().nodes().relations) {
      const auto* project = relation->as<logical::Project>();
      if (project == nullptr) continue;
      for (const auto& [column, expr] : project->items) {
        if (expr->kind != logical::ExprKind::Column) definitions_.emplace(column, expr.get());
      }
    }
    const std::string_view zone = notes.context().settings().text("hive.local.time.zone");
    const bool set_to_utc = source::iequals(zone, "UTC") || source::iequals(zone, "GMT") || zone == "Etc/UTC";
    functions_in_utc_ = notes.on(kFunctionsInUtc) || set_to_utc;
  }

  void run() {
    for (const logical::Expr* call : calls_) note_reader(*call);
    for (const logical::Expr* call : calls_) {
      if (is_seconds(*call) && !undone_.contains(call)) note(*call, functions_in_utc_);
    }
  }

 private:
  /// Seconds since 1970 that depend on the zone in which a text or timestamp is read.
  static bool is_seconds(const logical::Expr& expr) {
    if ((expr.op != Op::UnixTimestamp && expr.op != Op::ToUnixTimestamp) || expr.args.empty()) return false;
    return expr.args.size() < 2 || expr.args[1]->kind != logical::ExprKind::Literal ||
           expr.args[1]->name.find_first_of("zZX") == std::string::npos;
  }

  /// The call that a number comes from, through columns, casts and arithmetic; null if it is no such number.
  const logical::Expr* seconds_in(const logical::Expr& start) const {
    constexpr int kMostSteps = 50;
    const logical::Expr* expr = &start;
    for (int step = 0; step < kMostSteps && !is_seconds(*expr); ++step) {
      const auto defined =
          expr->kind == logical::ExprKind::Column ? definitions_.find(expr->column) : definitions_.end();
      const bool passes =
          expr->op == Op::Cast || expr->op == Op::Plus || expr->op == Op::Minus || expr->op == Op::Times;
      if (defined != definitions_.end()) {
        expr = defined->second;
      } else if (passes && !(expr->op == Op::Minus && is_seconds(*expr->args.back()))) {
        expr = expr->args.front().get();
      } else {
        return nullptr;
      }
    }
    return is_seconds(*expr) ? expr : nullptr;
  }

  void note(const logical::Expr& call, bool in_utc) {
    notes_.add(kTimeZone, call.range, in_utc ? "works in UTC" : "works in the local time zone");
  }

  /// What turns seconds back into a time, or compares two, undoes the zone.
  void note_reader(const logical::Expr& call) {
    const logical::Expr& first = *call.args.front();
    const logical::Expr* seconds = seconds_in(first);
    const bool to_timestamp = (call.op == Op::Cast && call.type.kind == TypeKind::Timestamp) ||
                              call.name == "from_utc_timestamp" || call.name == "to_utc_timestamp";
    if (call.name == "from_unixtime") {
      if (seconds == nullptr) note(call, functions_in_utc_);
      undone_.insert(seconds);
    } else if (to_timestamp && seconds != nullptr) {
      const bool agree = functions_in_utc_ == notes_.on(kConversionsInUtc);
      notes_.add(kTimeZone, call.range, agree ? "keeps the time of day" : "moves the time by the zone's offset");
      undone_.insert(seconds);
    } else if ((to_timestamp && first.type.is_numeric()) ||
               (call.op == Op::Cast && call.type.is_numeric() && first.type.kind == TypeKind::Timestamp)) {
      note(call, notes_.on(kConversionsInUtc));
    } else if (call.name == "date_format" && call.args.back()->kind == logical::ExprKind::Literal &&
               call.args.back()->name.ends_with('Z')) {
      note(call, functions_in_utc_);
    } else if ((call.op == Op::Minus || logical::is_comparison(call.op) || call.op == Op::Between) &&
               std::ranges::all_of(call.args, [&](const auto& arg) { return seconds_in(*arg) != nullptr; })) {
      for (const logical::ExprPtr& arg : call.args) undone_.insert(seconds_in(*arg));
    }
  }

  Notes& notes_;
  const std::vector<const logical::Expr*>& calls_;
  std::unordered_map<logical::ColumnId, const logical::Expr*> definitions_;
  std::unordered_set<const logical::Expr*> undone_;
  bool functions_in_utc_ = false;
};

}  // namespace

void note_time_zones(Notes& notes) { ZoneUses(notes).run(); }

}  // namespace advisor::rules::upgrades
