#pragma once

#include <span>
#include <string>
#include <string_view>

#include "advisor/render.h"

namespace advisor::report {

/// One page that needs no network and runs no script.
std::string findings_html(std::span<const Report> reports, const Run& run);

/// Text for an element or a quoted attribute.
std::string html_text(std::string_view text);

}  // namespace advisor::report
