#pragma once

#include <functional>
#include <string_view>

#include "embedded/collector.h"

// The ways in which Python fills a string with values.
namespace advisor::embedded {

/// The value of a field, by what stands in it. That is a number for one that goes by position.
using Fields = std::function<Value(std::string_view field)>;

/// `{name}`, `{0}` and `{}`, of an f-string or `str.format`.
Value fill_braces(const Value& format, const Fields& fields, Collector& collector);

/// `%s` and `%(name)s`.
Value fill_percent(const Value& format, const Fields& fields, Collector& collector);

/// Takes the markers that a driver fills for unknown values: `%s`, `%(name)s`, and outside of literals `?` and `:name`.
Value fill_parameters(const Value& statement, Collector& collector);

/// Takes the fields that are left in a finished text for unknown values, since a wrapper must fill them.
Text fill_leftovers(const Text& text, Collector& collector);

/// Puts the value in place of each `target`, as `str.replace` does.
Value replace_all(const Value& string, std::string_view target, const Value& replacement, Collector& collector);

/// Jinja's `{{ name }}`, for the names that have an item in `values`. The rest stays a template.
Value fill_jinja(const Value& string, const Value& values, Collector& collector);

}  // namespace advisor::embedded
