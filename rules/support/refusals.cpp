#include "rules/support/refusals.h"

#include <fmt/core.h>

#include <utility>

#include "lint/rewrite.h"
#include "source/ascii.h"
#include "source/distributions.h"
#include "syntax/lexer.h"

namespace advisor::rules {
namespace {

using logical::Cure;
using logical::Refusal;

std::string spell_name(const lint::Context& context, const std::string& name, source::Range replaced) {
  const std::string_view old = replaced.of(context.text());
  const std::string quoted = syntax::quote_name(name, context.language());
  return source::upper(old) == old && source::lower(old) != old ? source::upper(quoted) : quoted;
}

std::optional<lint::Proposal> propose_cure(const lint::Context& context, const Cure& cure) {
  lint::Rewrite rewrite(context);
  for (const Cure::Edit& edit : cure.edits) {
    std::string text;
    for (const Cure::Text& part : edit.text) {
      if (const auto* plain = std::get_if<std::string>(&part)) text += *plain;
      if (const auto* words = std::get_if<Cure::Keywords>(&part)) text += rewrite.keyword(words->capitals);
      if (const auto* name = std::get_if<Cure::Name>(&part)) text += spell_name(context, name->text, edit.range);
      if (const auto* copied = std::get_if<source::Range>(&part)) text += rewrite.copy(*copied);
    }
    if (edit.range.empty()) {
      rewrite.insert(edit.range.begin, std::move(text));
    } else {
      rewrite.replace(edit.range, std::move(text));
    }
  }
  return cure.guessed ? lint::guessing(rewrite.propose(cure.title)) : rewrite.propose(cure.title);
}

}  // namespace

void report_refusal(lint::Context& context, const Refusal& refusal) {
  std::optional<settings::Value> setting;
  if (refusal.setting) setting = context.settings().value(*refusal.setting);
  if (setting && setting->unknown) return;
  if (setting && !setting->text) setting.reset();
  lint::Diagnosis& diagnosis = context.report(
      refusal.range,
      fmt::format("{} {} {} the statement{}{}.", refusal.message, name_of(context.settings().target()),
                  refusal.certain ? "refuses" : "may refuse", setting ? " under " + settings::describe(*setting) : "",
                  refusal.code != 0 ? fmt::format(" (error {})", refusal.code) : ""),
      refusal.help);
  diagnosis.causes(Effect::Fails);
  if (!refusal.certain || (setting && !context.settled(*setting))) diagnosis.at_most(Severity::Warning);
  if (refusal.code != 0) diagnosis.figure("hive_error", refusal.code);
  if (!refusal.missing_field.empty()) diagnosis.fact("missing_field", refusal.missing_field);
  if (setting) diagnosis.because(*setting);
  for (const Cure& cure : refusal.cures) diagnosis.offer(propose_cure(context, cure));
}

void report_refusals(lint::Context& context, Refusal::Kind kind) {
  for (const Refusal& refusal : context.statement().refusals) {
    if (refusal.kind == kind) report_refusal(context, refusal);
  }
}

}  // namespace advisor::rules
