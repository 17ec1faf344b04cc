#pragma once

#include <string_view>

#include "lint/rule.h"

namespace advisor::rules {

/// Every rule, by name.
lint::Rules all();

/// The rule's page, as Markdown. The pages are compiled in from the files beside the rules.
std::string_view page(const lint::Rule& rule);

}  // namespace advisor::rules
