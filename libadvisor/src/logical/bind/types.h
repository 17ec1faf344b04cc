#pragma once

#include <cstddef>
#include <span>
#include <string_view>
#include <vector>

#include "logical/expr.h"

// The types of operators' results.
namespace advisor::logical::binding {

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

/// The type of `a op b`, for + - * / % div & | and ^.
catalog::Type arithmetic_type(std::string_view op, const catalog::Type& a, const catalog::Type& b);

}  // namespace advisor::logical::binding
