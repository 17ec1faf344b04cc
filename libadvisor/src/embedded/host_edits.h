#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "embedded/extract.h"
#include "source/edit.h"

namespace advisor::embedded {

/// Turns edits of the snippet at `index` into edits of its file, escaped for the host. Nothing unless extracting from
/// the edited file gives just the edited snippet in its place, among as many others as before.
std::optional<std::vector<source::Edit>> host_edits(const Document& file, const Surroundings& surroundings,
                                                    std::span<const Snippet> snippets, std::size_t index,
                                                    std::span<const source::Edit> edits);

/// Text that quotes a snippet, with each variable as the file spells it.
std::string as_written(std::string text, const Snippet& snippet, std::string_view file);

}  // namespace advisor::embedded
