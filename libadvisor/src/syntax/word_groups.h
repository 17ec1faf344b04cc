#pragma once

#include <string_view>

#include "source/versions.h"

namespace advisor::syntax::word_groups {

struct Group {
  Versions keyword;   ///< Where the grammar has a use for these words.
  Versions reserved;  ///< Where they cannot be names.
  std::string_view words;
};

using enum Release;

// Every token, numbered from 1 in this order. cmake/Antlr.cmake reads the string literals below to number the
// grammar's tokens alike. Capitals are classes of tokens. A keyword that the latest version does not reserve also
// belongs in the grammar's identifier rule, unless classify.cpp decides by what follows it.
inline constexpr Group kAll[] = {
    {kAlways, kNever,
     "NAME PLACEHOLDER STRING NUMBER SUFFIXED_NUMBER BYTE_COUNT CHARSET HINT INVALID FUNCTION_NAME UNIT QUERY_OPEN "
     "LIST_OPEN LATERAL_COMMA MAP_KEYS NOT_ENFORCED NULL_TREATMENT"},
    {kAlways, kNever, "( ) [ ] , . : ? + - * / % & | || ^ ~ ! = == <=> <> != < <= > >="},
    {kAlways, kNever, "role"},
    {kAlways, since(V1_2), "inner user"},
    {kAlways, until(V0_9),
     "add after analyze archive asc bucket buckets cascade change cluster clustered collection columns comment "
     "compute concatenate data databases datetime dbproperties deferred delimited desc directory disable distribute "
     "enable escaped exclusive explain export fields fileformat first format formatted functions idxproperties index "
     "indexes inpath inputdriver inputformat items keys limit lines load location lock locks materialized msck "
     "no_drop offline option outputdriver outputformat overwrite partitioned partitions read readonly rebuild "
     "recordreader recordwriter rename repair replace restrict schema schemas semi serde serdeproperties shared show "
     "show_database sort sorted statistics stored string struct tables tblproperties temporary terminated tinyint "
     "touch unarchive uniontype unlock use view"},
    {kAlways, until(V0_9) | since(V2_1), "regexp rlike"},
    {kAlways, kAlways,
     "all alter and array as between bigint binary boolean both by case cast column create cross database date "
     "delete describe distinct div double drop else end exists extended external false float from full function "
     "grant group having if import in insert int intersect into is join lateral left like local map not null of on "
     "or order out outer partition percent preserve range reduce revoke right row select set smallint table "
     "tablesample then timestamp to transform trigger true union uniquejoin update using when where with"},
    {since(V1_2), kNever,
     "admin compact compactions day defined dependency directories file hour ignore jar logical metadata minute "
     "month noscan owner pretty principals protection reload replication rewrite roles second server sets skewed "
     "transactions unset uri year"},
    {since(V1_2), since(V1_2) & until(V2_3), "partialscan"},
    {since(V1_2), since(V1_2),
     "authorization char conf cube current current_date current_timestamp decimal exchange following for grouping "
     "interval macro none over preceding rollup rows truncate unbounded values varchar window"},
    {since(V1_2), until(V0_9), "purge"},
    {since(V2_1), kNever,
     "abort autocommit isolation key last level norely novalidate nulls offset rely snapshot transaction validate work "
     "write"},
    {since(V2_1), since(V2_1), "commit constraint foreign only primary references rollback start"},
    {since(V2_1), only(V2_1), "cache"},
    {since(V2_3), kNever,
     "dayofweek days detail dump expression hours matched minutes months operator quarter repl seconds status summary "
     "vectorization views wait week weeks years"},
    {since(V2_3), since(V2_3), "except extract floor integer merge precision"},
    {since(V2_3), until(V0_9) | since(V2_3), "minus"},
    {since(V3_1), kNever,
     "activate active alloc_fraction check default do enforced kill management mapping move path plan plans pool "
     "query query_parallelism reoptimization resource scheduling_policy unmanaged workload zone"},
    {since(V3_1), since(V3_1), "any application dec numeric sync time timestamplocaltz unique"},
    {since(V4_0), kNever,
     "ast at branch cbo cherry cost cron dcproperties debug disabled distributed enabled every execute executed "
     "expire_snapshots fast files forward joincost managed managedlocation optimize orphan pick remote respect "
     "retain retention scheduled set_current_snapshot snapshots spec system_time system_version tag transactional "
     "trim type unknown url within"},
    {since(V4_0), since(V4_0),
     "compactionid connector connectors convert ddl force leading older prepare qualify real some than trailing"},
    {since(V4_1), kNever, "catalog catalogs locally ordered"},
    {since(V4_2), kNever, "properties zorder"},
    {since(V4_2), since(V4_2), "variant"},
    {kNever, since(V4_0), "pkfk_join"},
    {kNever, since(V1_2), "less more"},
    {kNever, until(V0_9),
     "before clusterstatus continue hold_ddltime long mapjoin plus rcfile sequencefile ssl streamtable textfile undo "
     "unsigned utc utc_tmestamp while"},
    {kNever, kAlways, "cursor fetch procedure reads"},
};

}  // namespace advisor::syntax::word_groups
