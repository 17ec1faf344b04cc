#pragma once

#include "lint/context.h"

namespace advisor::rules {

extern const lint::Rule kSyntaxError;

/// Reports the statement's `parse_error`, with backticks as the fix for reserved words.
void report_parse_error(lint::Context& context);

}  // namespace advisor::rules
