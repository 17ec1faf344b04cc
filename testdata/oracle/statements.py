"""Seeded ETL statements: what is done with a query, and under which settings."""

import random
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import count

import parcel_schema as schema
from hive import ACID_SETTINGS
from queries import LABEL, NUMBER, Outputs, QueryWriter, Source
from warehouse import Table

DEPTH = 2
REPORT: Outputs = {"label": LABEL, "amount": NUMBER, "total": NUMBER}
ACCOUNT: Outputs = {"customer_id": "customer_id", "label": LABEL, "amount": NUMBER}
DYNAMIC = {"hive.exec.dynamic.partition.mode": "nonstrict"}

# Settings that scripts often change, for the "tuned" recordings.
TUNINGS = [
    {"hive.auto.convert.join": "false"},
    {"hive.auto.convert.join.noconditionaltask": "false"},
    {"hive.auto.convert.join.noconditionaltask.size": "200000000"},
    {"hive.mapjoin.smalltable.filesize": "50000000"},
    {"hive.cbo.enable": "false"},
    {"hive.merge.mapredfiles": "true", "hive.merge.tezfiles": "true"},
    {"hive.merge.mapfiles": "false"},
    {"hive.exec.compress.output": "true"},
    {"hive.groupby.skewindata": "true"},
    {"hive.optimize.skewjoin": "true"},
    {"hive.map.aggr": "false"},
    {"hive.stats.autogather": "false"},
    {"hive.stats.column.autogather": "false"},
    {"hive.stats.fetch.column.stats": "true"},
    {"hive.optimize.dynamic.partition.hashjoin": "true"},
    {"hive.optimize.bucketmapjoin": "true", "hive.convert.join.bucket.mapjoin.tez": "true"},
    {"hive.auto.convert.sortmerge.join": "true", "hive.optimize.bucketmapjoin.sortedmerge": "true"},
    {"hive.tez.dynamic.partition.pruning": "false"},
    {"hive.optimize.reducededuplication": "false"},
    {"hive.fetch.task.conversion": "none"},
    {"mapreduce.job.reduces": "20"},
    {"hive.optimize.sort.dynamic.partition": "true"},
    {"hive.ignore.mapjoin.hint": "false"},
    {"hive.exec.parallel": "true"},
    {"hive.optimize.cte.materialize.threshold": "2"},
    {"hive.vectorized.execution.enabled": "false"},
]


@dataclass(frozen=True)
class Statement:
    sql: str
    settings: dict[str, str] = field(default_factory=dict)
    database: str = ""


def _destination(writer: QueryWriter, table: Table) -> tuple[str, Outputs]:
    """An INSERT clause and the columns that it needs."""
    verb = writer.weighted({"INSERT OVERWRITE TABLE": 3, "INSERT INTO TABLE": 1})
    if not table.partition_keys:
        return f"{verb} {table.name}", REPORT
    is_dynamic = writer.chance(60)
    if is_dynamic and len(table.partition_keys) > 1 and writer.chance(50):
        keys = list(table.partition_keys)
        return f"{verb} {table.name} PARTITION ({', '.join(keys)})", REPORT | dict.fromkeys(keys, LABEL)
    keys = [f"{key}='north'" for key in table.partition_keys[:-1]] + ["period" if is_dynamic else "period='2025-05'"]
    return f"{verb} {table.name} PARTITION ({', '.join(keys)})", REPORT | {"period": LABEL} if is_dynamic else REPORT


def _settings_for(sql: str) -> dict[str, str]:
    return dict(DYNAMIC) if "PARTITION (period)" in sql or "PARTITION (zone, " in sql else {}


def _select(writer: QueryWriter) -> Statement:
    endings = {
        "": 5,
        "\nORDER BY amount DESC LIMIT 100": 3,
        "\nORDER BY label": 2,
        "\nLIMIT 50": 1,
        "\nSORT BY label": 1,
    }
    query = writer.query(REPORT, DEPTH) + writer.weighted(endings)
    return Statement(writer.with_clause() + query)


def _inspection(writer: QueryWriter) -> Statement:
    """A look at one table, which Hive may answer without a job."""
    block = writer.table()
    source = block.scope[0]
    block.conditions += [writer.condition([source])] * writer.chance(40)
    items = writer.weighted({"*": 3, "count(*)": 2, f"upper({source.labels[0]})": 1, f"DISTINCT {source.keys[0]}": 1})
    return Statement(f"SELECT {items} {block.clauses()}" + " LIMIT 10" * writer.chance(50))


def _insert(writer: QueryWriter) -> Statement:
    clause, outputs = _destination(writer, writer.rng.choice(schema.REPORTS + schema.HISTORIES))
    key = "period" if "period" in outputs else "label"
    endings = {
        "": 16,
        "\nDISTRIBUTE BY {0}": 2,
        "\nCLUSTER BY {0}": 1,
        "\nDISTRIBUTE BY {0} SORT BY amount": 1,
        "\nORDER BY {0}": 1,
    }
    query = writer.query(outputs, DEPTH) + writer.weighted(endings).format(key)
    return Statement(f"{writer.with_clause()}{clause}\n{query}", _settings_for(clause))


def _create_as(writer: QueryWriter) -> Statement:
    query = writer.query(REPORT, DEPTH)
    storage = writer.rng.choice(list(schema.FORMATS.values()))
    return Statement(
        f"CREATE {'TEMPORARY ' * writer.chance(20)}TABLE snapshot_copy STORED AS {storage} AS\n{writer.with_clause()}{query}"
    )


def _export(writer: QueryWriter) -> Statement:
    query = writer.query(REPORT, DEPTH)
    return Statement(
        f"{writer.with_clause()}INSERT OVERWRITE {'LOCAL ' * writer.chance(30)}DIRECTORY '/tmp/export'\n{query}"
    )


def _multi_insert(writer: QueryWriter) -> Statement:
    source = writer.table().scope[0] if writer.chance(30) else writer.derived(writer.rng.choice(schema.KEYS), DEPTH - 1)
    sql = f"{writer.with_clause()}FROM {source.text} {source.alias}"
    for table in writer.rng.sample(schema.REPORTS + schema.HISTORIES, writer.weighted({2: 3, 3: 1})):
        clause, outputs = _destination(writer, table)
        head, tail = writer.projection([source], outputs)
        where = f" WHERE {writer.condition([source])}" if writer.chance(50) else ""
        sql += f"\n{clause} {head}{where}{tail}"
    return Statement(sql, _settings_for(sql))


def _transaction(writer: QueryWriter) -> Statement:
    table = writer.rng.choice(schema.ACID)
    target = Source(table.name, ["customer_id"], ["label"], ["amount"], alias=table.name)
    verb = writer.weighted({"INSERT": 2, "UPDATE": 2, "DELETE": 2, "MERGE": 3})
    if verb == "INSERT":
        partition = " PARTITION (period)" if table.partition_keys else ""
        query = writer.query(ACCOUNT | dict.fromkeys(table.partition_keys, LABEL), DEPTH - 1)
        sql = f"INSERT INTO TABLE {table.name}{partition}\n{query}"
    elif verb == "MERGE":
        source = replace(writer.derived("customer_id", 1), alias="s")
        values = "s.customer_id, s.kind, s.val" + ", '2025-05'" * len(table.partition_keys)
        actions = [
            "WHEN MATCHED AND s.val < 0 THEN DELETE",
            "WHEN MATCHED THEN UPDATE SET amount = s.val",
            f"WHEN NOT MATCHED THEN INSERT VALUES ({values})",
        ]
        chosen = [action for action in actions if writer.chance(70)] or actions
        sql = "\n".join([f"MERGE INTO {table.name} t USING {source.text} s ON t.customer_id = s.customer_id", *chosen])
    else:
        where = writer.subquery_condition([target]) if writer.chance(30) else writer.condition([target])
        head = f"UPDATE {table.name} SET amount = amount + 1" if verb == "UPDATE" else f"DELETE FROM {table.name}"
        sql = f"{head}\nWHERE {where}"
    return Statement(sql, ACID_SETTINGS | DYNAMIC)


def generate(seed: int, tuned: bool = False) -> Iterator[Statement]:
    """An endless stream. Hive refuses a few of the statements, and which ones depends on its version."""
    kinds = {_select: 17, _inspection: 3, _insert: 50, _create_as: 10, _export: 2, _multi_insert: 10, _transaction: 8}
    for number in count():
        rng = random.Random(f"{seed}/{tuned}/{number}")
        kind = rng.choices(list(kinds), list(kinds.values()))[0]
        statement = kind(QueryWriter(rng, allow_ctes=kind is not _transaction))
        for tuning in rng.sample(TUNINGS, rng.randint(1, 3)) if tuned else []:
            statement.settings.update(tuning)
        yield statement
