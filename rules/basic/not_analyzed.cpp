#include "lint/context.h"

namespace advisor::rules {
namespace {

void check_not_analyzed(lint::Context& context) {
  if (const auto& reason = context.statement().not_analyzed) {
    context.report({}, lint::sentence(*reason), "No other rule has checked this text.");
  } else if (context.statement().source.one_branch) {
    context.report({}, "A template block decides what this statement is, so it has no plan.",
                   "The rules that need no plan have checked one of its forms.");
  } else if (context.statement().hides_a_test) {
    context.report({}, "A variable without a value holds a whole condition, so the statement has no plan.",
                   "The rules that need no plan have checked it. For the others, give the variable a value.");
  }
}

}  // namespace

extern const lint::Rule kNotAnalyzed{
    .name = "not-analyzed",
    .summary = "A statement was skipped: a template hides its shape, it is in another dialect, or it is past a limit.",
    .severity = Severity::Note,
    .explains_no_plan = true,
    .check = check_not_analyzed,
};

}  // namespace advisor::rules
