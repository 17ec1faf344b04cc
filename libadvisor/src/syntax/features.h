#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "source/range.h"
#include "source/versions.h"

namespace advisor::syntax {

struct ParseError;
struct ParseOptions;

/// Syntax that only some versions have. What a new keyword brings needs no entry: see word_groups.h.
enum class Feature : std::uint8_t {
  Cte,
  NestedCte,
  CteColumns,
  IntersectExcept,
  UnionDistinct,
  QueryInParentheses,
  SelectWithoutFrom,
  ValuesQuery,
  ValuesAliases,
  ValuesTable,
  TableConstructor,
  TableFunction,
  TableAliasAs,
  TableProperties,
  MetadataTable,
  ByteSample,
  CommaJoin,
  CrossJoin,
  ShortOuterJoin,
  NestedJoin,
  JoinUsing,
  LateralComma,
  OuterLateralView,
  RollupCall,
  EmptyGroupBy,
  WindowAfterOrdering,
  WindowBeforeOrdering,
  LimitOffset,
  InsertColumns,
  InsertWithoutTable,
  InsertWithoutFrom,
  DirectoryFormat,
  RowChanges,
  MergeHint,
  MergeColumns,
  BlockComment,
  SubqueryPredicate,
  ScalarSubquery,
  RowValue,
  RowAsValue,
  Quantifier,
  LikeAny,
  TruthTest,
  DistinctFrom,
  Concatenation,
  TypedLiteral,
  Interval,
  NumericInterval,
  Parameter,
  NullTreatment,
  CastFormat,
  ComplexCast,
  TemporaryTable,
  UntypedPartitionKey,
  TableConstraint,
  ColumnConstraint,
  LikeFile,
  LikePartitioned,
  NamedHandler,
  HandlerFormat,
  PermanentFunction,
  MaterializedView,
  AlterMaterializedView,
  MaterializedViewLayout,
  AlterViewAs,
  ColumnCascade,
  BucketCount,
  PartitionLike,
  TableOwner,
  TableStatistics,
  UpdateColumns,
  UnsetSerdeProperties,
  CompactionLayout,
  CompactionControl,
  Protection,
  Index,
  DatabaseLocation,
  TruncateWithoutTable,
  LoadFormat,
  PartialScan,
  RepairAction,
  RepairFilter,
  RepairPartition,
  ExplainAnalyze,
  ExplainLocks,
  DescribePretty,
  LatePartition,
  ShowFilters,
  ShowColumnPattern,
  ShowCreateDatabase,
  BareFunctionPattern,
  ReloadFunctions,
  ReplicationEvents,
  ReplicationPolicy,
  Trigger,
  DropColumn,
  PartitionTransform,
  CompactionFilter,
  BranchChanges,
  BranchStatement,
  GlobalWriteOrder,
  AddedDefault,
  ScheduleIfExists,
};

/// The error for using a feature in a version that lacks it; nothing if the version has it.
std::optional<ParseError> check_feature(Feature feature, const ParseOptions& target, source::Range range);

/// "... needs Hive 3" or "... was removed in Hive 3", for syntax that `versions` have and `target` lacks.
ParseError version_error(std::string_view subject, Versions versions, Release target, source::Range range);

}  // namespace advisor::syntax
