#pragma once

#include <string>

#include "advisor/advisor.h"

// What must hold for any input at all. Each function tells the first promise that is broken, or gives an empty string.
namespace advisor::testing {

/// The check ended without a fault of ours, positions lie in the text, and every graph is whole and acyclic.
std::string fault_of(const Report& report);

/// No fix that the report offers breaks a statement, and fixing twice changes nothing more.
std::string fault_of_fixes(const Report& report, const Catalog& catalog, const Options& options);

}  // namespace advisor::testing
