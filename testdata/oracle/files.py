"""Seeded inserts that Hive executes, and the files that they leave in each partition."""

import itertools
import random
import sys
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

import cases
import landing
from advisor import Advisor
from cases import Json
from hive import Hive, HiveError
from scores import Score

STORAGES = ["TEXTFILE", "TEXTFILE", "SEQUENCEFILE", "RCFILE", "ORC", "ORC", "PARQUET", "AVRO"]
QUERIES = {
    "SELECT id, note, amount{key} FROM {table}": 10,
    "SELECT id, note, amount{key} FROM {table} WHERE amount > 50": 2,
    "SELECT max(id), note, sum(amount){key} FROM {table} GROUP BY note{key}": 3,
    "SELECT id, note, amount{key} FROM {table} DISTRIBUTE BY {spread}": 3,
    "SELECT id, note, amount{key} FROM {table} CLUSTER BY id": 1,
    "SELECT id, note, amount{key} FROM {table} ORDER BY id": 1,
    "SELECT id, name, amount{key} FROM {table} JOIN (SELECT region AS r, name FROM region_names) n ON region = r": 2,
    "SELECT id, note, amount{key} FROM {table} UNION ALL SELECT id, note, amount{key} FROM textfile_many": 1,
}
# The inputs hold up to 1.2 MB, so limits of this size stand for the hundreds of megabytes of a cluster's.
LIMITS = [100_000, 250_000, 600_000]


def _settings(rng: random.Random, engine: str) -> dict[str, str]:
    split = rng.choice(LIMITS)
    merges = ["hive.merge.tezfiles"] if engine == "tez" else ["hive.merge.mapfiles", "hive.merge.mapredfiles"]
    splits = ["tez.grouping.min-size", "tez.grouping.max-size"] if engine == "tez" else []
    chances: list[tuple[int, dict[str, object]]] = [
        (100, {"hive.exec.dynamic.partition.mode": "nonstrict"}),
        (65, dict.fromkeys(["mapreduce.input.fileinputformat.split.maxsize", *splits], split)),
        (20, {"hive.input.format": "org.apache.hadoop.hive.ql.io.HiveInputFormat"}),
        (50, {"hive.exec.reducers.bytes.per.reducer": rng.choice(LIMITS)}),
        (15, {"mapreduce.job.reduces": rng.choice([2, 3, 5])}),
        (60, dict.fromkeys(merges, rng.choice(["true", "false"]))),
        (
            30,
            {
                "hive.merge.smallfiles.avgsize": rng.choice([1_000, *LIMITS]),
                "hive.merge.size.per.task": rng.choice(LIMITS),
            },
        ),
        (30, {"hive.exec.compress.output": "true"}),
    ]
    return {
        key: str(value) for percent, group in chances if rng.randrange(100) < percent for key, value in group.items()
    }


def _insert(rng: random.Random, table: str) -> str:
    partition = rng.choices(["", " PARTITION (part=1)", " PARTITION (part)"], [3, 1, 4])[0]
    is_dynamic = partition.endswith("(part)")
    query = rng.choices(list(QUERIES), list(QUERIES.values()))[0]
    layout = " PARTITIONED BY (part int)" * bool(partition) + " CLUSTERED BY (id) INTO 4 BUCKETS" * (
        rng.randrange(12) == 0
    )
    return (
        f"CREATE TABLE result (id bigint, note string, amount double){layout} STORED AS {rng.choice(STORAGES)};\n"
        f"INSERT OVERWRITE TABLE result{partition}\n"
    ) + query.format(table=table, key=", region" * is_dynamic, spread="region" if is_dynamic else "id")


def sizes_by_partition(table: Path) -> list[list[int]]:
    """The sizes of the data files of each partition, with those of its subfolders."""
    partitions = defaultdict(list)
    for path in sorted(table.rglob("*")):
        parts = path.relative_to(table).parts
        if path.is_file() and not any(part.startswith(("_", ".")) for part in parts):
            partitions[tuple(part for part in parts if "=" in part)].append(path.stat().st_size)
    return list(partitions.values())


def record(hive: Hive, engine: str, seed: int) -> Iterator[Json]:
    """Needs the landing tables. An insert that Hive fails is left out."""
    for number in itertools.count():
        rng = random.Random(f"{seed}/{hive.version}/{engine}/{number}")
        source = rng.choice(landing.TEXT + landing.BINARY)
        case: Json = {
            "id": f"insert-{number:03}",
            "hive_version": hive.version,
            "engine": engine,
            "tables": f"landing-tables-{hive.version}.txt",
            "settings": _settings(rng, engine),
            "sql": _insert(rng, source.name),
        }
        if rng.randrange(100) < 85:
            stated = {"textfile_many": "none", source.name: source.compression}
            case["config"] = "".join(
                f'[tables."default.{name}"]\ncompression = "{codec}"\n'
                for name, codec in stated.items()
                if source in landing.TEXT or name != source.name
            )
        try:
            hive.configure(engine, case["settings"])
            for statement in ["DROP TABLE IF EXISTS result", *cases.split(case["sql"])]:
                hive.run(statement)
        except HiveError as error:
            print(f"{case['id']} failed: {str(error).splitlines()[0][:200]}", file=sys.stderr)
            continue
        yield case | {"file_bytes": sizes_by_partition(hive.warehouse / "result")}


def _counts(case: Json) -> list[int]:
    return [len(sizes) for sizes in case["file_bytes"]] if "file_bytes" in case else [case["files_per_partition"]]


def _output(advisor: Advisor, case: Json) -> Json:
    return next(iter(advisor.plan(case).get("outputs", [])), {})


def compare(advisor: Advisor, recorded: list[Json]) -> Score:
    score = Score()
    for case in recorded:
        forecast = _output(advisor, case).get("files_per_partition") or {}
        low, high = forecast.get("min") or 0, forecast.get("max") or 0
        is_bounded = forecast.get("max") is not None
        score.add("within", case["id"], is_bounded and all(low <= count <= high for count in _counts(case)))
        if "config" in case:
            score.add("narrow", case["id"], is_bounded and high <= 2 * low)
        if "files_per_partition" in case:
            score.add("maximum", case["id"], high == case["files_per_partition"])
    return score


def show(advisor: Advisor, case: Json) -> str:
    theirs = f"Hive: {_counts(case)} files in its partitions, of {case.get('file_bytes', 'unrecorded')} bytes"
    return f"{case.get('config', '')}{cases.script(case)}{theirs}\nOurs: {_output(advisor, case)}"
