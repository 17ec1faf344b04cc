#include "syntax/features.h"

#include <fmt/format.h>

#include <algorithm>
#include <cstddef>
#include <span>
#include <string>

#include "syntax/parse.h"

namespace advisor::syntax {
namespace {

using enum Release;

struct Availability {
  Feature feature;
  Versions versions;
  std::string_view subject;
};

constexpr Availability kFeatures[] = {
    {Feature::Cte, since(V1_2), "WITH"},
    {Feature::NestedCte, since(V2_3), "WITH inside a subquery"},
    {Feature::CteColumns, since(V4_0), "a column list on a common table expression"},
    {Feature::IntersectExcept, since(V2_3), "INTERSECT or EXCEPT"},
    {Feature::UnionDistinct, since(V1_2), "UNION without ALL"},
    {Feature::QueryInParentheses, since(V2_3), "a query in parentheses"},
    {Feature::SelectWithoutFrom, since(V1_2), "SELECT without FROM"},
    {Feature::ValuesQuery, since(V4_0), "VALUES as a query"},
    {Feature::ValuesAliases, since(V4_0), "an alias in VALUES"},
    {Feature::ValuesTable, since(V1_2) & until(V2_3), "a column list after the alias of VALUES"},
    {Feature::TableConstructor, since(V3_1), "TABLE(VALUES ...)"},
    {Feature::TableFunction, since(V1_2), "a partitioned table function"},
    {Feature::TableAliasAs, since(V1_2), "AS before a table alias"},
    {Feature::TableProperties, since(V1_2), "a property list on a table reference"},
    {Feature::MetadataTable, since(V4_0), "a table name with three parts"},
    {Feature::ByteSample, since(V1_2), "sampling by size"},
    {Feature::CommaJoin, since(V1_2), "a join written with a comma"},
    {Feature::CrossJoin, since(V1_2), "CROSS JOIN"},
    {Feature::ShortOuterJoin, since(V1_2), "an outer join without OUTER"},
    {Feature::NestedJoin, since(V2_1), "a join in parentheses"},
    {Feature::JoinUsing, since(V2_3), "JOIN ... USING"},
    {Feature::LateralComma, since(V3_1), "a comma before LATERAL"},
    {Feature::OuterLateralView, since(V1_2), "LATERAL VIEW OUTER"},
    {Feature::RollupCall, since(V2_3), "GROUP BY ROLLUP(...) or CUBE(...)"},
    {Feature::EmptyGroupBy, since(V2_3), "GROUP BY ()"},
    {Feature::WindowAfterOrdering, until(V2_1), "WINDOW after the ordering clauses"},
    {Feature::WindowBeforeOrdering, since(V2_3), "WINDOW before the ordering clauses"},
    {Feature::LimitOffset, since(V2_1), "LIMIT with an offset"},
    {Feature::InsertColumns, since(V1_2), "a column list on INSERT"},
    {Feature::InsertWithoutTable, since(V1_2), "INSERT INTO without TABLE"},
    {Feature::InsertWithoutFrom, since(V2_1), "INSERT of a SELECT without FROM"},
    {Feature::DirectoryFormat, since(V1_2), "a format on INSERT OVERWRITE DIRECTORY"},
    {Feature::RowChanges, since(V1_2), "UPDATE or DELETE"},
    {Feature::MergeHint, since(V4_0), "a hint on MERGE"},
    {Feature::MergeColumns, since(V4_0), "a column list on MERGE's INSERT"},
    {Feature::BlockComment, since(V2_3), "a /* */ comment"},
    {Feature::SubqueryPredicate, since(V1_2), "a subquery after IN or EXISTS"},
    {Feature::ScalarSubquery, since(V2_3), "a subquery as a value"},
    {Feature::RowValue, since(V2_1), "a row of values before IN"},
    {Feature::RowAsValue, since(V2_3), "a list in brackets as one value"},
    {Feature::Quantifier, since(V4_0), "a comparison with ANY, SOME or ALL"},
    {Feature::LikeAny, since(V3_1), "LIKE ANY or LIKE ALL"},
    {Feature::TruthTest, since(V3_1), "IS TRUE or IS FALSE"},
    {Feature::DistinctFrom, since(V3_1), "IS DISTINCT FROM"},
    {Feature::Concatenation, since(V2_3), "the || operator"},
    {Feature::TypedLiteral, since(V1_2), "a DATE or TIMESTAMP literal"},
    {Feature::Interval, since(V1_2), "INTERVAL"},
    {Feature::NumericInterval, since(V2_3), "an interval whose amount is not a string"},
    {Feature::Parameter, since(V4_0), "a ? parameter"},
    {Feature::NullTreatment, since(V4_0), "IGNORE NULLS or RESPECT NULLS"},
    {Feature::CastFormat, since(V4_0), "CAST with FORMAT"},
    {Feature::ComplexCast, since(V4_0), "CAST to a complex type"},
    {Feature::TemporaryTable, since(V1_2), "a temporary table"},
    {Feature::UntypedPartitionKey, since(V4_0), "a partition key without a type"},
    {Feature::TableConstraint, since(V2_1), "a table constraint"},
    {Feature::ColumnConstraint, since(V3_1), "a column constraint"},
    {Feature::LikeFile, since(V4_0), "LIKE FILE"},
    {Feature::LikePartitioned, since(V4_0), "PARTITIONED BY after LIKE"},
    {Feature::NamedHandler, since(V4_0), "STORED BY with a name"},
    {Feature::HandlerFormat, since(V4_0), "STORED AS after STORED BY"},
    {Feature::PermanentFunction, since(V1_2), "a permanent function"},
    {Feature::MaterializedView, since(V2_3), "a materialized view"},
    {Feature::AlterMaterializedView, since(V3_1), "altering or listing materialized views"},
    {Feature::MaterializedViewLayout, since(V4_0), "a partitioned or sorted materialized view"},
    {Feature::AlterViewAs, since(V1_2), "ALTER VIEW ... AS"},
    {Feature::ColumnCascade, since(V1_2), "CASCADE or RESTRICT on a column change"},
    {Feature::BucketCount, since(V1_2), "ALTER TABLE ... INTO n BUCKETS"},
    {Feature::PartitionLike, since(V4_0), "LIKE in a partition filter"},
    {Feature::TableOwner, since(V3_1), "SET OWNER on a table"},
    {Feature::TableStatistics, since(V2_1), "UPDATE STATISTICS for a whole table"},
    {Feature::UpdateColumns, since(V3_1), "UPDATE COLUMNS"},
    {Feature::UnsetSerdeProperties, since(V4_0), "UNSET SERDEPROPERTIES"},
    {Feature::CompactionLayout, since(V4_0), "a compaction's buckets, pool or order"},
    {Feature::CompactionControl, since(V4_0), "selecting or aborting compactions"},
    {Feature::Protection, until(V1_2), "protection of tables and partitions"},
    {Feature::Index, until(V2_3), "an index"},
    {Feature::DatabaseLocation, since(V3_1), "SET LOCATION on a database"},
    {Feature::TruncateWithoutTable, since(V4_0), "TRUNCATE without TABLE"},
    {Feature::LoadFormat, since(V3_1), "INPUTFORMAT on LOAD DATA"},
    {Feature::PartialScan, until(V2_3), "PARTIALSCAN"},
    {Feature::RepairAction, since(V3_1), "ADD, DROP or SYNC PARTITIONS"},
    {Feature::RepairFilter, since(V4_0), "a partition filter on MSCK"},
    {Feature::RepairPartition, until(V2_3), "PARTITION on MSCK"},
    {Feature::ExplainAnalyze, since(V2_3), "EXPLAIN ANALYZE"},
    {Feature::ExplainLocks, since(V4_0), "EXPLAIN LOCKS"},
    {Feature::DescribePretty, until(V2_3), "DESCRIBE PRETTY"},
    {Feature::LatePartition, until(V1_2), "PARTITION after the described column"},
    {Feature::ShowFilters, since(V4_0), "this form of SHOW"},
    {Feature::ShowColumnPattern, since(V3_1), "a pattern on SHOW COLUMNS"},
    {Feature::ShowCreateDatabase, since(V2_1), "SHOW CREATE DATABASE"},
    {Feature::BareFunctionPattern, until(V3_1), "SHOW FUNCTIONS with a pattern but no LIKE"},
    {Feature::ReloadFunctions, since(V4_0), "RELOAD FUNCTIONS"},
    {Feature::ReplicationEvents, until(V3_1), "replication by table, event or path"},
    {Feature::ReplicationPolicy, since(V4_0), "replication by policy"},
    {Feature::Trigger, since(V3_1), "a trigger"},
    {Feature::DropColumn, since(V4_1), "DROP COLUMN"},
    {Feature::PartitionTransform, since(V4_1), "a transform in a partition clause"},
    {Feature::CompactionFilter, since(V4_1), "this clause of a compaction"},
    {Feature::BranchChanges, since(V4_1), "this change of a branch or tag"},
    {Feature::BranchStatement, since(V4_2), "a branch or tag with FROM"},
    {Feature::GlobalWriteOrder, since(V4_2), "WRITE ORDERED without LOCALLY"},
    {Feature::AddedDefault, since(V4_2), "a default for an added column"},
    {Feature::ScheduleIfExists, since(V4_2), "IF EXISTS on a scheduled query"},
};

constexpr bool in_declaration_order() {
  std::size_t index = 0;
  for (const Availability& entry : kFeatures) {
    if (static_cast<std::size_t>(entry.feature) != index++) return false;
  }
  return true;
}
static_assert(in_declaration_order());

/// Those of 1.2's that neither Apache's 1.1 nor CDH 5 has.
constexpr Feature kLaterThan11[] = {Feature::UnionDistinct, Feature::Interval};
/// Those that go by `ParseOptions::query_release`.
constexpr Feature kNeverBorrowed[] = {Feature::IntersectExcept,      Feature::QueryInParentheses, Feature::JoinUsing,
                                      Feature::ScalarSubquery,       Feature::BlockComment,       Feature::NestedCte,
                                      Feature::WindowBeforeOrdering, Feature::WindowAfterOrdering};

constexpr std::string_view kOtherVersion =
    "if the cluster runs another version, set it with --hive-version or in hive-advisor.toml";

/// The profile stands for a whole major version.
constexpr Versions kWholeMajorVersion = only(V2_1) | (since(V3_1) & until(V4_0));

std::string_view first_release_name(Release version) {
  const std::string_view name = to_string(version);
  return kWholeMajorVersion.has(version) ? name.substr(0, name.find('.')) : name;
}

Release next(Release version) { return static_cast<Release>(static_cast<int>(version) + 1); }

}  // namespace

ParseError version_error(std::string_view subject, Versions versions, Release target, Range range) {
  Release change = kReleases.front();
  while (change < kLatestRelease && !versions.has(change)) change = next(change);
  const bool removed = change < target;
  while (removed && versions.has(change)) change = next(change);
  return {.kind = ParseError::Kind::NeedsOtherVersion,
          .range = range,
          .message = fmt::format("{} {} Hive {}, and the target is Hive {}", subject,
                                 removed ? "was removed in" : "needs", first_release_name(change), to_string(target)),
          .help = std::string(kOtherVersion)};
}

std::optional<ParseError> check_feature(Feature feature, const ParseOptions& target, Range range) {
  const Availability& entry = kFeatures[static_cast<std::size_t>(feature)];
  const auto is_among = [&](std::span<const Feature> some) { return std::ranges::count(some, feature) != 0; };
  if (target.before_1_2 && is_among(kLaterThan11)) {
    return ParseError{.kind = ParseError::Kind::NeedsOtherVersion,
                      .range = range,
                      .message = fmt::format("{} needs Hive 1.2, and the target is older", entry.subject),
                      .help = std::string(kOtherVersion)};
  }
  const Release release = is_among(kNeverBorrowed) ? target.query_release() : target.version;
  if (entry.versions.has(release)) return std::nullopt;
  return version_error(entry.subject, entry.versions, release, range);
}

}  // namespace advisor::syntax
