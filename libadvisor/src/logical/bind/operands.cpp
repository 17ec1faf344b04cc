#include "logical/bind/operands.h"

#include <utility>

#include "logical/bind/functions.h"
#include "source/ascii.h"
#include "source/versions.h"

namespace advisor::logical::binding {

std::string cast_form(const catalog::Type& type) {
  if (type.kind == catalog::TypeKind::TimestampLocalZone) return "x as timestamplocaltz";
  return "x as " + source::lower(type_name({type.kind}));
}

Operands::Operands(const syntax::Expr& written, std::span<const ExprPtr> args, const Context& context)
    : Operands(written.range, context) {
  const bool spelled = written.children.size() == args.size();
  arguments_.reserve(args.size());
  columns_.reserve(args.size());
  ranges_.reserve(args.size());
  for (std::size_t i = 0; i < args.size(); ++i) add(*args[i], spelled ? written.children[i].range : source::Range{});
}

Operands& Operands::add(const Expr& value, source::Range range) {
  add(value.type, range);
  arguments_.back().constant = value.kind != ExprKind::Column;
  columns_.back() = value.column;
  return *this;
}

Operands& Operands::add(const catalog::Type& type, source::Range range) {
  arguments_.push_back({type});
  columns_.emplace_back();
  ranges_.push_back(range);
  return *this;
}

std::optional<catalog::Type> Operands::ask(std::string_view name, Refusal::Kind kind, const Describe& describe) {
  static constexpr settings::FlagKey kStrictTimestamps = "hive.strict.timestamp.conversion";
  const Release version = context_.settings().language();
  const Signature* signature = find_signature(name, version);
  if (signature == nullptr) return std::nullopt;
  Judgement judgement = judge(*signature, arguments_);
  if (judgement.answer == Judgement::Answer::WrongTypes) {
    // A subquery's or a view's column may be a constant still.
    for (std::size_t i = 0; i < arguments_.size(); ++i) {
      arguments_[i].constant = arguments_[i].constant || !context_.builder().is_stored(columns_[i]);
    }
    judgement = judge(*signature, arguments_);
  }
  if (judgement.accepted()) return judgement.result;
  const bool strict = judgement.answer == Judgement::Answer::StrictTimestamp;
  if (strict && !context_.settings().flag(kStrictTimestamps)) return std::nullopt;
  if (kind == Refusal::Kind::Call && context_.settings().target().approximate) {
    // The true release lies between the two, and a function may have changed on either side of it.
    const Signature* earlier = find_signature(name, release_before(version));
    if (earlier != nullptr && judge(*earlier, arguments_).accepted()) return std::nullopt;
  }
  Refusal refusal = describe({*signature, arguments_, ranges_, whole_}, judgement.answer);
  refusal.kind = kind;
  refusal.code = judgement.code;
  refusal.certain = refusal.certain && is_recorded(version);
  if (strict) refusal.setting = kStrictTimestamps;
  context_.refuse(std::move(refusal));
  return std::nullopt;
}

std::optional<catalog::Type> Operands::ask(std::string_view form, std::string_view message) {
  return ask(form, Refusal::Kind::Type,
             [&](const Mismatch& mismatch, Judgement::Answer) { return describe_operands(message, mismatch); });
}

}  // namespace advisor::logical::binding
