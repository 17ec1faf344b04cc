#pragma once

#include <cstddef>
#include <span>
#include <string_view>
#include <vector>

#include "catalog/table.h"
#include "logical/expr.h"
#include "source/versions.h"

// The types of operators' results.
namespace advisor::logical::binding {

/// The same type, marked as one that proves no error.
catalog::Type guess(catalog::Type type);

/// Neither unknown nor guessed.
bool is_known(const catalog::Type& type);

/// Whether the columns have the types that the DDL gives them. A SerDe or a schema elsewhere may decide otherwise.
bool has_declared_types(const catalog::Table& table);

/// Whether two types are alike. It ignores lengths, and holds unless a known part differs.
bool has_shape(const catalog::Type& value, const catalog::Type& column);

/// Whether the parts of two complex types allow a common type: structs need the same names, and maps the same types.
bool have_common_parts(const catalog::Type& a, const catalog::Type& b);

/// The type of a set operation's column. It is guessed if a branch has to be converted.
catalog::Type united(const catalog::Type& a, const catalog::Type& b);

catalog::Type complex_type(catalog::TypeKind kind, std::vector<catalog::Field> fields);
catalog::Type array_of(catalog::Type element);

/// An array's element (0), or a map's key (0) or value (1). Unknown if the type has no such part.
catalog::Type part_type(const catalog::Type& type, std::size_t index);

/// The type of `value.name`, where the value is a struct or an array of structs.
catalog::Type field_type(const catalog::Type& type, std::string_view name);

/// The type that holds every `step`th value.
catalog::Type common_type_of(std::span<const ExprPtr> values, std::size_t step = 1);

/// A decimal type, cut to Hive's greatest precision at the cost of its scale.
catalog::Type decimal_type(int precision, int scale);

/// The greatest length of a VARCHAR or a CHAR.
int longest(catalog::TypeKind kind);

/// The precision and scale of `a op b`, for + - * / and %, where both are integers or decimals.
catalog::Type decimal_arithmetic(std::string_view op, const catalog::Type& a, const catalog::Type& b, Release version);

}  // namespace advisor::logical::binding
