#include <algorithm>
#include <string>

#include "rules/support/words.h"
#include "rules/upgrades/notes.h"

namespace advisor::rules::upgrades {
namespace {

using catalog::TypeKind;

constexpr Topic kDecimalScale{"the scale of decimals", "Cast the operands to narrower decimals."};
constexpr Topic kDecimalText{"decimals as text", "format_number() gives the same text everywhere."};
constexpr Topic kBooleans{"booleans and text", "Spell the conversion out with CASE."};
constexpr Topic kHashes{"mask_hash", "Stored hashes no longer match. md5() gives the older ones."};
constexpr Topic kMapOrder{"the order of a map's entries", "Look the values up by key."};
constexpr Topic kSamples{"the variance of one row", "", false};
constexpr Topic kGroupingId{"GROUPING__ID", "The bits are inverted and in the opposite order."};
constexpr Topic kColumnTypes{"the types that a query gives a new table", "Cast the column to the type that you mean.",
                             false};

constexpr Versions kRoundsWideDecimals = since(Release::V2_3);
constexpr Versions kPadsDecimalText = since(Release::V4_0);
constexpr Versions kReadsBooleanWords = since(Release::V3_1);
constexpr Versions kConcatenatesCapitals = since(Release::V3_1);
constexpr Versions kMasksWithSha256 = since(Release::V3_1);
constexpr Versions kKeepsOrderOfEntries = since(Release::V3_1);
constexpr Versions kOneRowHasNoVariance = since(Release::V3_1);
constexpr Versions kStandardGroupingId = since(Release::V2_3);

bool has_fraction(const catalog::Type& type) { return type.kind == TypeKind::Decimal && type.scale > 0; }

/// Whether the exact result of a product or quotient of decimals takes more than 38 digits.
bool is_too_wide(const logical::Expr& call) {
  if ((call.op != logical::Op::Times && call.op != logical::Op::Divide) || call.type.kind != TypeKind::Decimal)
    return false;
  const auto digits = [](const logical::Expr& operand) {
    if (operand.type.kind == TypeKind::Decimal) return operand.type.length;
    if (operand.kind == logical::ExprKind::Literal) return static_cast<int>(operand.name.size());
    return operand.type.kind == TypeKind::BigInt ? 19 : 10;
  };
  const logical::Expr& left = *call.args.front();
  const logical::Expr& right = *call.args.back();
  if (call.op == logical::Op::Times)
    return digits(left) + digits(right) + 1 > 38 && left.type.scale + right.type.scale > 6;
  const int scale = std::max(6, left.type.scale + digits(right) + 1);
  return digits(left) - left.type.scale + right.type.scale + scale > 38;
}

void note_decimal_text(Notes& notes, source::Range range) {
  notes.add(kDecimalText, range,
            notes.on(kPadsDecimalText) ? "writes a decimal with all its places, as 2.50"
                                       : "writes a decimal without its last zeros, as 2.5");
}

void note_call(Notes& notes, const logical::Expr& call) {
  const logical::Expr& first = *call.args.front();
  const auto any = [&](const auto& test) {
    return std::ranges::any_of(call.args, [&](const auto& arg) { return test(arg->type); });
  };
  const auto add = [&](const Topic& topic, Versions later, const char* before, const char* after) {
    notes.add(topic, call.range, notes.on(later) ? after : before);
  };
  const bool casts = call.op == logical::Op::Cast;
  const bool joins = call.op == logical::Op::Concat;
  const bool chooses = call.op == logical::Op::Coalesce || call.op == logical::Op::Nvl || call.op == logical::Op::If ||
                       call.op == logical::Op::Case;
  if (is_too_wide(call)) {
    add(kDecimalScale, kRoundsWideDecimals, "keeps its decimal places, or is NULL if it does not fit",
        "is rounded to as few as six places");
  }
  // A literal loses its last zeros when it is read.
  const auto may_be_padded = [](const logical::ExprPtr& arg) {
    return has_fraction(arg->type) && arg->kind != logical::ExprKind::Literal;
  };
  if ((casts || joins || chooses) && call.type.is_text() && std::ranges::any_of(call.args, may_be_padded))
    note_decimal_text(notes, call.range);
  if (casts && call.type.kind == TypeKind::Boolean && first.type.is_text()) {
    add(kBooleans, kReadsBooleanWords, "is true for any text but the empty one", "is false for 'false' and '0'");
  }
  if (joins && any([](const catalog::Type& type) { return type.kind == TypeKind::Boolean; })) {
    add(kBooleans, kConcatenatesCapitals, "writes a boolean as true", "writes it as TRUE");
  }
  if (call.name == "mask_hash") add(kHashes, kMasksWithSha256, "is an MD5 hash", "is a SHA-256 hash");
  if (is_one_of(call.name, {"map_keys", "map_values"}) && is_call(first, "str_to_map")) {
    add(kMapOrder, kKeepsOrderOfEntries, "is in the order of the keys' hashes", "is in the order of the text");
  }
}

void note_written_columns(Notes& notes, const logical::BoundQuery& query, const logical::Output& output) {
  const logical::Destination& destination = output.destination;
  if (!destination.table || !output.columns_known || destination.range.empty()) return;
  const catalog::ColumnList& columns = destination.table->columns;
  const bool creates = destination.kind == logical::DestinationKind::CreateTable;
  for (std::size_t i = 0; i < std::min(columns.size(), output.rows->output.size()); ++i) {
    const catalog::Type& given = query.columns[output.rows->output[i]].type;
    if (creates && given.kind != TypeKind::Unknown) {
      const std::string type = catalog::to_string(given);
      notes.add(kColumnTypes, destination.range, "is a " + type.substr(0, type.find('(')),
                "the column " + columns[i].name + " of ");
    }
    if (!creates && destination.table->columns_known && columns[i].type.is_text() && has_fraction(given)) {
      note_decimal_text(notes, destination.range);
    }
  }
}

}  // namespace

void note_values(Notes& notes) {
  const lint::Context& context = notes.context();
  for (const logical::Expr* call : context.nodes().calls) note_call(notes, *call);
  for (const syntax::Expr* expr : context.nodes().exprs) {
    if (expr->kind == syntax::ExprKind::Call && is_one_of(expr->text, {"stddev_samp", "var_samp"})) {
      notes.add(kSamples, expr->range, notes.on(kOneRowHasNoVariance) ? "is NULL for one row" : "is 0 for one row");
    }
    if (expr->kind == syntax::ExprKind::Column && expr->text == "grouping__id") {
      // The numbering changed in 2.3.0, so 2.2, which it stands in for, has the older one.
      const bool standard =
          notes.on(kStandardGroupingId) && !(notes.on(only(Release::V2_3)) && context.settings().target().approximate);
      notes.add(kGroupingId, expr->range, standard ? "is 0 where all keys are grouped" : "is 0 for the grand total");
    }
  }
  if (context.bound() == nullptr) return;
  for (const logical::Output& output : context.bound()->outputs) note_written_columns(notes, *context.bound(), output);
}

}  // namespace advisor::rules::upgrades
