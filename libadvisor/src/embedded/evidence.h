#pragma once

#include <array>
#include <cstdint>
#include <string_view>

// What names and words tell of a text.
namespace advisor::embedded {

/// What runs a text.
enum class Runner : std::uint8_t { Unknown, Hive, Other };

/// By the name of a program, class or variable, such as `$HIVE_BIN`, `MySqlHook` or `HiveToMySqlTransfer`.
Runner runner_named(std::string_view name);

/// The programs of other engines that run a file of SQL themselves. A wrapper that is only named like one may run Hive.
inline constexpr std::array<std::string_view, 9> kOtherClients{
    "spark-sql", "spark2-sql", "spark3-sql", "impala-shell", "presto", "trino", "mysql", "psql", "clickhouse-client"};

/// Where a comment names the program with an option after it, or `npos`.
std::size_t find_command(std::string_view comment, std::string_view program);

/// Whether the text, after white space and comments, opens with a word that a statement does.
bool opens_statement(std::string_view text);

/// Whether it holds words that only HiveQL and the engines that copy it have, such as INSERT OVERWRITE.
bool has_hive_words(std::string_view text);

/// Whether the code of a shell or Python file, apart from its lines of comment, names such an engine.
bool uses_kindred_engine(std::string_view program);

}  // namespace advisor::embedded
