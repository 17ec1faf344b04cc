#pragma once

#include "lint/context.h"

namespace advisor::rules {

extern const lint::Rule kSyntaxError;

/// Reports the statement's `parse_error`, with a fix for reserved words and odd spaces. The rules that those mistakes
/// also belong to call it when `syntax-error` is turned off.
void report_parse_error(lint::Context& context);

/// Whether the `parse_error` is at a full-width or no-break space.
bool stops_at_odd_space(const lint::Context& context);

}  // namespace advisor::rules
