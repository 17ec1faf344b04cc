"""Applies the safe fixes to generated scripts, and holds the rows that Hive then gives against those that were meant."""

import hashlib
import json
import re
import tempfile
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import awkward
import clients
import slips
import warehouse
from advisor import Advisor
from awkward import Sample
from cases import RECORDED, Json, read, write
from hive import Hive, HiveError
from scores import Score

ENGINES = {"1.2": "mr", "2.1": "mr", "2.3": "mr", "3.1": "tez", "4.0": "tez", "4.1": "tez", "4.2": "tez"}
SHAPES = RECORDED.parents[1] / "libadvisor/src/lint/proven.h"
FEWEST_PAIRS = 300
# Each file gets a writer of its own, and nothing merges them.
SETTINGS = {
    "hive.exec.dynamic.partition.mode": "nonstrict",
    "hive.input.format": "org.apache.hadoop.hive.ql.io.HiveInputFormat",
    "hive.merge.mapfiles": "false",
    "mapreduce.job.reduces": "2",
    "tez.grouping.min-size": "1",
    "tez.grouping.max-size": "10",
}
UNSORTED = {"hive.optimize.sort.dynamic.partition.threshold": "-1"}


@dataclass(frozen=True)
class Pair:
    sample: Sample
    fixed: str
    shapes: list[str]


def _settings(version: str) -> dict[str, str]:
    return SETTINGS | (UNSORTED if version == "4.0" else {})


def tables_name(version: str) -> str:
    return f"awkward-tables-{version}.txt"


def _definitions(version: str) -> list[str]:
    return [
        f"CREATE TABLE landing ({awkward.COLUMNS})",
        f"CREATE TABLE packed ({awkward.COLUMNS}) STORED AS ORC",
        f"CREATE TABLE daily ({awkward.COLUMNS.replace(' day string,', '')}) PARTITIONED BY (day string)",
        f"CREATE TABLE words ({', '.join(f'`{noun}` string' for noun in slips.NOUNS)})",
        f"CREATE TABLE twin ({', '.join(f'{noun}_ string' for noun in slips.NOUNS)})",
        *(f"CREATE TABLE {name} {layout}" for name, layout in awkward.TARGETS.items()),
        *(f"CREATE VIEW {name} AS {query}" for name, query in awkward.views(version).items()),
    ]


def _key(version: str, sample: Sample, script: str) -> str:
    """Stands for all that the rows depend on."""
    inputs = [_definitions(version), awkward.ROWS, slips.WORD_ROWS, _settings(version), sample.client, script]
    return hashlib.sha256(json.dumps(inputs).encode()).hexdigest()[:12]


class Bench:
    """A Hive that holds the awkward tables."""

    def __init__(self, hive: Hive) -> None:
        self._hive = hive
        self._reset()
        for statement in _definitions(hive.version):
            hive.run(statement)
        half = len(awkward.ROWS) // 2
        self._load("landing", awkward.ROWS[:half], awkward.ROWS[half:])
        self._load("words", slips.WORD_ROWS)
        self._load("twin", slips.WORD_ROWS)
        hive.run("ANALYZE TABLE landing COMPUTE STATISTICS")
        hive.run("INSERT INTO TABLE packed SELECT * FROM landing")
        stored = ", ".join(each.split()[0] for each in awkward.COLUMNS.split(", ") if each != "day string")
        hive.run(f"INSERT INTO TABLE daily PARTITION (day) SELECT {stored}, nvl(day, 'd2') FROM landing")

    def _reset(self) -> None:
        self._hive.configure(ENGINES[self._hive.version], _settings(self._hive.version))

    def _load(self, table: str, *files: list[str]) -> None:
        for number, rows in enumerate(files):
            path = self._hive.home / f"{table}{number}"
            path.write_text("".join(row + "\n" for row in rows))
            self._hive.run(f"LOAD DATA LOCAL INPATH '{path}' INTO TABLE {table}")

    def describe(self) -> str:
        subjects = ["landing", "packed", "daily", "daily PARTITION (day='d1')", "daily PARTITION (day='d2')"]
        return warehouse.transcript(self._hive, (f"DESC FORMATTED {subject}" for subject in subjects))

    def rows(self, script: str) -> list[str]:
        """What the script prints, and what it leaves in the tables that it names."""
        self._reset()
        written = [name for name in awkward.TARGETS if name in script]
        for name in written:
            for path in [path for path in (self._hive.warehouse / name).rglob("*") if path.is_file()]:
                path.unlink()
        try:
            printed = self._hive.request("script", script)
            printed += "".join(self._hive.run(f"SELECT '{name}', t.* FROM {name} t") for name in written)
        except HiveError as error:
            return [f"FAILED: {' '.join(str(error).split())[:300]}"]
        return _comparable(printed)


def _comparable(printed: str) -> list[str]:
    lines = printed.replace("\t", "|").split("\n")
    return sorted(line for line in lines if line and not re.search("transient_lastDdlTime|file:/", line))


def _pairs(advisor: Advisor, version: str) -> Iterator[Pair]:
    """The samples that plain `--fix` changes."""
    samples = [*awkward.inserts(version), *slips.samples(version)]
    for client in sorted({sample.client for sample in samples}):
        own = [sample for sample in samples if sample.client == client]
        with tempfile.TemporaryDirectory() as temporary:
            folder = Path(temporary)
            settings = "".join(f'"{key}" = "{value}"\n' for key, value in _settings(version).items())
            (folder / "hive-advisor.toml").write_text(f'client = "{client}"\n[settings]\n{settings}')
            (folder / "tables.ddl").write_text("".join(f"{each};\n" for each in _definitions(version)))
            for sample in own:
                (folder / f"{sample.name}.hql").write_text(sample.script)
            target = {"hive_version": version, "engine": ENGINES[version], "tables": tables_name(version)}
            arguments = ["check", temporary, "--schema", str(folder / "tables.ddl"), *advisor.options(target)]
            arguments += ["--config", str(folder / "hive-advisor.toml")]
            claims = [
                (Path(finding["file"]).stem, shape)
                for finding in advisor.report(arguments)["findings"]
                if (shape := finding["evidence"].get("proven_shape"))
            ]
            advisor.run([*arguments, "--fix"])
            for sample in own:
                if (fixed := (folder / f"{sample.name}.hql").read_text()) != sample.script:
                    yield Pair(sample, fixed, sorted({shape for name, shape in claims if name == sample.name}))


def _record(advisor: Advisor, version: str, earlier: list[Json], bench: Callable[[], Bench]) -> Iterator[Json]:
    """Runs only the scripts that the earlier recording lacks."""
    known = {case[side]["key"]: case[side]["rows"] for case in earlier for side in ("meant", "fixed")}
    pairs = list(_pairs(advisor, version))
    for_beeline = {
        _key(version, pair.sample, script): script
        for pair in pairs
        for script in (pair.sample.meant, pair.fixed)
        if pair.sample.client == "beeline" and _key(version, pair.sample, script) not in known
    }
    known |= {key: _comparable(printed) for key, printed in clients.beeline_rows(version, for_beeline).items()}

    def outcome(sample: Sample, script: str) -> Json:
        key = _key(version, sample, script)
        if key not in known:
            known[key] = bench().rows(script)
        return {"key": key, "script": script, "rows": known[key]}

    for pair in pairs:
        case: Json = {"id": pair.sample.name, "hive_version": version, "shapes": pair.shapes}
        yield case | {"meant": outcome(pair.sample, pair.sample.meant), "fixed": outcome(pair.sample, pair.fixed)}


def update(advisor: Advisor, version: str, afresh: bool) -> None:
    tables = RECORDED / tables_name(version)
    path = RECORDED / f"fixes-{version}-{ENGINES[version]}.jsonl"
    with ExitStack() as stack:

        @cache
        def bench() -> Bench:
            return Bench(stack.enter_context(Hive(version)))

        if afresh or not tables.exists():
            tables.write_text(bench().describe())
        earlier = read(path) if path.exists() and not afresh else []
        write(path, _record(advisor, version, earlier, bench))


def _agrees(case: Json) -> bool:
    return bool(case["meant"]["rows"] == case["fixed"]["rows"])


def _is_evidence(case: Json) -> bool:
    """Two runs that both give nothing, or both fail, are none."""
    rows = case["meant"]["rows"]
    return _agrees(case) and bool(rows) and not rows[0].startswith("FAILED")


def compare(advisor: Advisor, recorded: list[Json]) -> Score:
    score = Score()
    version = recorded[0]["hive_version"]
    ran = {(case["meant"]["key"], case["fixed"]["key"]): case for case in recorded}
    applied = set()
    for pair in _pairs(advisor, version):
        keys = (_key(version, pair.sample, pair.sample.meant), _key(version, pair.sample, pair.fixed))
        applied.add(keys)
        score.add("run on Hive", pair.sample.name, keys in ran and ran[keys]["shapes"] == pair.shapes)
    for keys, case in ran.items():
        score.add("same rows", case["id"], _agrees(case))
        score.add("still safe", case["id"], keys in applied)
    everywhere = [case for path in advisor.folder.glob("fixes-*.jsonl") for case in read(path) if _is_evidence(case)]
    for shape in re.findall(r'ProvenShape \w+\{"(.+)"\}', SHAPES.read_text()):
        score.add("shapes", shape, any(shape in case["shapes"] for case in everywhere))
    score.add("enough", f"{FEWEST_PAIRS} pairs", len(everywhere) >= FEWEST_PAIRS)
    return score


def show(_: Advisor, case: Json) -> str:
    return "\n".join(f"{case[side]['script']}=> {case[side]['rows']}" for side in ("meant", "fixed"))
