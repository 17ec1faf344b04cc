#pragma once

#include <cstdint>
#include <string_view>

#include "physical/context.h"

// What a join's input would cost as a hash table (ConvertJoinMapJoin). `shuffle` is the input's ReduceSink.
namespace advisor::physical::tez {

inline constexpr std::string_view kThresholdKey = "hive.auto.convert.join.noconditionaltask.size";

/// The most that the hashed inputs of one join may take in one task.
std::int64_t hash_table_limit(const settings::Settings& settings);

/// The figure that Hive compares with that limit.
std::int64_t hash_table_bytes(const Context& context, logical::OperatorId shuffle);

/// Whether column statistics show more distinct keys than a hash table may have.
bool has_too_many_keys(const Context& context, logical::OperatorId shuffle);

}  // namespace advisor::physical::tez
