"""Records what real Hive does, and compares hive-advisor with the recordings."""

import argparse
import json
import statistics
import sys
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, closing, contextmanager
from functools import cache
from itertools import islice
from pathlib import Path

import cases
import clients
import costs
import differential
import files
import inventory
import known_misses
import landing
import lineage
import metastore
import mutations
import parcel_schema
import plans
import proofs
import repository
import repository_plans
import repository_verdicts
import semantic_mutations
import settings_source
import signatures
import tpc
import trials
import upgrades
import verdicts
from advisor import Advisor
from cases import RECORDED, Json
from hive import Hive, HiveError
from releases import RELEASES
from scores import Score

# By the first word of a recording's name.
COMPARISONS = {
    "plans": plans.compare,
    "parses": mutations.compare,
    "files": files.compare,
    "costs": costs.compare,
    "proofs": proofs.compare,
    "verdicts": verdicts.compare,
    "fixes": differential.compare,
    "upgrades": upgrades.compare,
    "lineage": lineage.compare,
}
DISPLAYS = {
    "plans": plans.show,
    "parses": mutations.show,
    "files": files.show,
    "costs": costs.show,
    "proofs": proofs.show,
    "verdicts": verdicts.show,
    "fixes": differential.show,
    "upgrades": upgrades.show,
    "lineage": lineage.show,
}
BUILD = RECORDED.parents[1] / "build"


def _kind(recording: Path) -> str:
    return recording.stem.partition("-")[0]


def _save(options: argparse.Namespace, name: str, recorded: Iterable[Json], count: int) -> None:
    dropped = set() if options.keep_explain else {"explain"}
    kept = ({key: value for key, value in case.items() if key not in dropped} for case in recorded)
    cases.write(options.out / f"{name}.jsonl", islice(kept, options.count or count))


def _record_plans(hive: Hive, options: argparse.Namespace) -> None:
    parcel_schema.create(hive)
    (options.out / f"parcel-tables-{hive.version}.txt").write_text(parcel_schema.describe(hive))
    is_tuned = options.what == "tuned"
    for engine in RELEASES[hive.version].engines:
        recorded = plans.record(hive, engine, options.seed, is_tuned)
        _save(options, f"plans-{options.what}-{hive.version}-{engine}", recorded, 100 if is_tuned else 320)


def _record_plans_again(hive: Hive, options: argparse.Namespace) -> None:
    parcel_schema.create(hive)
    for path in sorted(RECORDED.glob(f"plans-*-{hive.version}-*.jsonl")):
        recorded = cases.read(path)
        if recorded[0]["tables"].startswith("parcel"):
            _save(options, path.stem, plans.again(hive, recorded), len(recorded))


def _record_parses(hive: Hive, options: argparse.Namespace) -> None:
    _save(options, f"parses-{hive.version}", mutations.record(hive, options.seed), 700)


def _record_files(hive: Hive, options: argparse.Namespace) -> None:
    landing.create(hive)
    (options.out / f"landing-tables-{hive.version}.txt").write_text(landing.describe(hive))
    for engine in RELEASES[hive.version].engines:
        _save(options, f"files-{hive.version}-{engine}", files.record(hive, engine, options.seed), 25)


def _record_costs(hive: Hive, options: argparse.Namespace) -> None:
    costs.create(hive)
    (options.out / costs.tables_name(hive.version)).write_text(costs.describe(hive))
    for engine in RELEASES[hive.version].engines:
        _save(options, f"costs-{hive.version}-{engine}", costs.record(hive, engine, options.seed), 150)


def _record_lineage(hive: Hive, options: argparse.Namespace) -> None:
    parcel_schema.create(hive)
    _save(options, f"lineage-{hive.version}", lineage.record(hive, options.seed), 100)


def _record_inventory(hive: Hive, options: argparse.Namespace) -> None:
    inventory.record(hive, options.out)


def _record_verdicts(hive: Hive, options: argparse.Namespace) -> None:
    written = sorted(set(verdicts.FOLDER.glob("*.hql")) - {verdicts.TABLES})
    verdicts.record(hive, [(options.out / f"verdicts-{path.stem}.jsonl", verdicts.written(path)) for path in written])


def _record_slips(hive: Hive, options: argparse.Namespace) -> None:
    mutated = list(islice(semantic_mutations.generate(hive, options.seed), options.count or 300))
    verdicts.record(hive, [(options.out / f"verdicts-slips-{hive.version}.jsonl", mutated)])


def _record_signatures(hive: Hive, _: argparse.Namespace) -> None:
    lines = list(signatures.record(hive))
    (signatures.FOLDER / f"{hive.version}.tsv").write_text("\n".join(lines) + "\n")


RECORDERS = {
    "verdicts": _record_verdicts,
    "slips": _record_slips,
    "inventory": _record_inventory,
    "signatures": _record_signatures,
    "etl": _record_plans,
    "tuned": _record_plans,
    "again": _record_plans_again,
    "parses": _record_parses,
    "files": _record_files,
    "costs": _record_costs,
    "lineage": _record_lineage,
}


def record(options: argparse.Namespace) -> int:
    options.out.mkdir(parents=True, exist_ok=True)
    for version in options.hive_version:
        with Hive(version) as hive:
            RECORDERS[options.what](hive, options)
    return 0


def _prove(advisor: Advisor, version: str, afresh: bool) -> None:
    tables = RECORDED / proofs.tables_name(version)
    with ExitStack() as stack:

        @cache
        def bench() -> trials.Bench:
            """Hive starts only if there is something to run."""
            started = trials.Bench(stack.enter_context(Hive(version)))
            tables.write_text(started.shared_descriptions)
            return started

        for engine in RELEASES[version].engines:
            path = RECORDED / f"proofs-{version}-{engine}.jsonl"
            earlier = cases.read(path) if path.exists() and not afresh else []
            if recorded := list(proofs.record(advisor, version, engine, earlier, bench)):
                cases.write(path, recorded)


def prove(options: argparse.Namespace) -> int:
    for version in options.hive_version:
        _prove(Advisor(options.advisor, RECORDED), version, options.afresh)
    return 0


def run_fixes(options: argparse.Namespace) -> int:
    for version in options.hive_version:
        differential.update(Advisor(options.advisor, RECORDED), version, options.afresh)
    return 0


def record_upgrades(options: argparse.Namespace) -> int:
    for version in options.hive_version:
        with Hive(version, time_zone=upgrades.TIME_ZONE) as hive:
            upgrades.record(hive, RECORDED / "upgrades.jsonl")
    return 0


def record_clients(options: argparse.Namespace) -> int:
    for version in options.hive_version:
        if not options.rounds_only and version != "1.2":
            clients.record(version, RECORDED / "clients")
        clients.record_rounds(version, options.advisor.resolve(), RECORDED / "rounds")
    return 0


def record_metastore(options: argparse.Namespace) -> int:
    for name in options.database:
        metastore.record(name, options.advisor.resolve(), RECORDED / "metastore")
    return 0


def run_script(options: argparse.Namespace) -> int:
    with Hive(options.hive_version) as hive:
        hive.configure(options.engine, {})
        try:
            print(hive.request("script", options.script.read_text()), end="")
        except HiveError as error:
            sys.exit(str(error))
    return 0


def record_tpc(options: argparse.Namespace) -> int:
    options.out.mkdir(parents=True, exist_ok=True)
    for version in options.hive_version:
        with Hive(version) as hive:
            for name in options.suite:
                suite = tpc.Suite(options.checkout, name)
                suite.create(hive)
                cases.write(options.out / f"plans-{name}-{version}-tez.jsonl", suite.record(hive))
    return 0


def record_scripts(options: argparse.Namespace) -> int:
    options.out.mkdir(parents=True, exist_ok=True)
    scripts = repository.read(options.folder, options.database)
    for version in options.hive_version:
        engine = differential.ENGINES[version]
        tables = options.out / f"{options.folder.name}-tables-{version}.txt"
        with (
            Hive(version) as hive,
            closing(repository_plans.record(hive, engine, scripts, options.seed, tables)) as found,
        ):
            _save(options, f"plans-{options.folder.name}-{version}-{engine}", found, len(scripts.queries))
    return 0


def judge_scripts(options: argparse.Namespace) -> int:
    scripts = repository.read(options.folder, options.database)
    for version in options.hive_version:
        with Hive(version) as hive:
            judged = repository_verdicts.record(hive, differential.ENGINES[version], scripts, options.seed)
            cases.write(options.out / f"verdicts-{options.folder.name}-{version}.jsonl", islice(judged, options.count))
    return 0


def time_explain(options: argparse.Namespace) -> int:
    suite = tpc.Suite(options.checkout, options.suite)
    with Hive(options.hive_version, optimizing_jvm=True) as hive:
        suite.create(hive)
        if options.describe:
            options.describe.write_text(suite.describe(hive))
        for number in range(1, options.passes + 1):
            seconds = suite.explain_seconds(hive).values()
            summary = {
                "queries": len(seconds),
                "total_seconds": sum(seconds),
                "median_seconds": statistics.median(seconds),
            }
            print(json.dumps({"pass": number} | {key: round(value, 3) for key, value in summary.items()}), flush=True)
    return 0


def print_source_settings(options: argparse.Namespace) -> int:
    print(settings_source.read(options.source), end="")
    return 0


@contextmanager
def _opened(options: argparse.Namespace, recording: Path) -> Iterator[tuple[Advisor, list[Json]]]:
    recorded = cases.read(recording)
    database = recorded[0].get("database")
    if database not in tpc.SUITES:
        yield Advisor(options.advisor, recording.parent), recorded
        return
    if not options.testbench:
        sys.exit(f"oracle: {recording.stem} needs --testbench")
    with tempfile.TemporaryDirectory() as folder:
        yield (
            Advisor(options.advisor, Path(folder)),
            tpc.Suite(options.testbench, database).restore(recorded, Path(folder)),
        )


def _score(options: argparse.Namespace, recording: Path) -> Score:
    with _opened(options, recording) as (advisor, recorded):
        return COMPARISONS[_kind(recording)](advisor, recorded)


def _recordings(options: argparse.Namespace) -> list[Path]:
    folders = [RECORDED, tpc.FOLDER] if options.testbench else [RECORDED]
    found: list[Path] = []
    for name in options.recordings or folders:
        path = Path(name)
        named = (match for folder in folders for match in folder.glob(f"*{path.name}*.jsonl"))
        pattern = path.glob("*.jsonl") if path.is_dir() else named
        matches = [path] if path.is_file() else sorted(pattern)
        if not matches:
            sys.exit(f"oracle: no recording matches {name}")
        found += [match for match in matches if match.stat().st_size > 0]  # Hive may have refused every statement.
    return found


def _show(options: argparse.Namespace, recording: Path, names: list[str]) -> None:
    with _opened(options, recording) as (advisor, recorded):
        for case in (case for case in recorded if case["id"] in (name.partition("@")[0] for name in names)):
            print(f"-- {recording.stem} {case['id']}")
            print(DISPLAYS[_kind(recording)](advisor, case), end="\n\n")
            print(case.get("explain", "") if options.explain else "", end="")


def compare(options: argparse.Namespace) -> int:
    for recording in _recordings(options):
        if options.show:
            _show(options, recording, options.show)
            continue
        score = _score(options, recording)
        print(f"{recording.stem}: {score}", flush=True)
        if options.misses:
            lengths = {case["id"]: len(case.get("sql", "")) for case in cases.read(recording)}
            print(" ", *sorted(score.misses(options.misses), key=lambda name: lengths.get(name, 0)))
    return 0


def replay(options: argparse.Namespace) -> int:
    recordings = _recordings(options)
    failures = 0
    for recording in recordings:
        score = _score(options, recording)
        print(f"{recording.stem}: {score}", flush=True)
        # A safe fix that Hive has not confirmed can never be a known miss.
        accept = options.accept and _kind(recording) != "fixes"
        for change in known_misses.changes(recording.stem, score):
            print(f"  {'accepted' if accept else 'FAILED'}: {change}")
            failures += not accept
        if accept:
            known_misses.accept(recording.stem, score)
    if failures:
        print("If these changes are wanted, `replay --accept` writes them to testdata/recorded/misses.")
    return 1 if failures else 0


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="oracle", description=__doc__)
    commands = parser.add_subparsers(required=True)
    advisor = argparse.ArgumentParser(add_help=False)
    advisor.add_argument("--advisor", type=Path, default=BUILD / "hive-advisor")

    judge = argparse.ArgumentParser(add_help=False, parents=[advisor])
    judge.add_argument("--testbench", type=Path, help="a checkout of hortonworks/hive-testbench, for TPC-H and TPC-DS")

    command = commands.add_parser("record", help="run Hive and write recordings")
    command.add_argument("what", choices=RECORDERS, help="`again` explains the recorded ETL statements afresh")
    command.add_argument("--hive-version", nargs="+", choices=RELEASES, default=["2.3", "3.1", "4.0"])
    command.add_argument("--seed", type=int, default=1)
    command.add_argument("--count", type=int, help="cases in each recording")
    command.add_argument("--out", type=Path, default=RECORDED)
    command.add_argument("--keep-explain", action="store_true", help="keep Hive's EXPLAIN text in each case")
    command.set_defaults(run=record)

    for name, run, purpose in [
        ("prove", prove, "run the proofs and today's fixes on Hive"),
        ("differential", run_fixes, "run generated scripts on Hive, with and without their safe fixes"),
    ]:
        command = commands.add_parser(name, parents=[advisor], help=purpose)
        command.add_argument("--hive-version", nargs="+", choices=RELEASES, default=list(RELEASES))
        command.add_argument("--afresh", action="store_true", help="also run the scripts that are recorded already")
        command.set_defaults(run=run)

    command = commands.add_parser(
        "clients", parents=[advisor], help="record descriptions as the CLI and Beeline print them"
    )
    command.add_argument("--hive-version", nargs="+", choices=clients.VERSIONS, default=clients.VERSIONS)
    command.add_argument("--rounds-only", action="store_true", help="only the rounds of the statistics script")
    command.set_defaults(run=record_clients)

    command = commands.add_parser("metastore", parents=[advisor], help="record the metastore's query on real databases")
    command.add_argument("--database", nargs="+", choices=metastore.SERVERS, default=list(metastore.SERVERS))
    command.set_defaults(run=record_metastore)

    command = commands.add_parser("upgrades", help="run the scripts whose rows may differ between releases")
    command.add_argument("--hive-version", nargs="+", choices=RELEASES, default=list(RELEASES))
    command.set_defaults(run=record_upgrades)

    command = commands.add_parser("run", help="run a script on an empty Hive")
    command.add_argument("script", type=Path)
    command.add_argument("--hive-version", choices=RELEASES, default="3.1")
    command.add_argument("--engine", choices=["mr", "tez"], default="tez")
    command.set_defaults(run=run_script)

    command = commands.add_parser("record-tpc", help="record Hive's plans for TPC-H and TPC-DS on Tez")
    command.add_argument("checkout", type=Path, help="a checkout of hortonworks/hive-testbench")
    command.add_argument("--hive-version", nargs="+", choices=["3.1", "4.0"], default=["3.1", "4.0"])
    command.add_argument("--suite", nargs="+", choices=tpc.SUITES, default=list(tpc.SUITES))
    command.add_argument("--out", type=Path, default=tpc.FOLDER)
    command.set_defaults(run=record_tpc)

    scripts = argparse.ArgumentParser(add_help=False)
    scripts.add_argument("folder", type=Path, help="of scripts and their DDL")
    scripts.add_argument("--out", type=Path, required=True, help="a folder outside the project")
    scripts.add_argument("--database", default="", help="the current one where a script has no USE")
    scripts.add_argument("--hive-version", nargs="+", choices=RELEASES, default=["2.3", "3.1", "4.0"])
    scripts.add_argument("--seed", type=int, default=1, help="for the tables' sizes and the statements' order")
    scripts.add_argument("--count", type=int, help="stop after this many statements")

    command = commands.add_parser("judge-scripts", parents=[scripts], help="record which queries of a folder compile")
    command.set_defaults(run=judge_scripts)

    command = commands.add_parser("record-scripts", parents=[scripts], help="record Hive's plans for a folder")
    command.add_argument("--keep-explain", action="store_true", help="keep Hive's EXPLAIN text in each case")
    command.set_defaults(run=record_scripts)

    command = commands.add_parser("time", help="time Hive's EXPLAIN of the TPC queries, cold and then warm")
    command.add_argument("checkout", type=Path, help="a checkout of hortonworks/hive-testbench")
    command.add_argument("--hive-version", choices=["3.1", "4.0"], default="3.1")
    command.add_argument("--suite", choices=tpc.SUITES, default="tpcds")
    command.add_argument("--describe", type=Path, metavar="FILE", help="also save DESC FORMATTED of the tables")
    command.add_argument("--passes", type=int, default=3)
    command.set_defaults(run=time_explain)

    command = commands.add_parser("source-settings", help="print the settings table of Hive 0.9 or of a vendor")
    command.add_argument("source", type=Path, help="its HiveConf.java")
    command.set_defaults(run=print_source_settings)

    command = commands.add_parser("compare", parents=[judge], help="measure hive-advisor against recordings")
    command.add_argument("recordings", nargs="*", help="files, folders, or parts of the names in testdata/recorded")
    command.add_argument(
        "--misses", nargs="?", const="graph", metavar="FIGURE", help="list the cases that miss a figure"
    )
    command.add_argument("--show", nargs="+", metavar="ID", help="print these cases, with Hive's answer and ours")
    command.add_argument("--explain", action="store_true", help="with --show, add the EXPLAIN text if it was kept")
    command.set_defaults(run=compare)

    command = commands.add_parser("replay", parents=[judge], help="fail on any change in the known misses")
    command.add_argument("recordings", nargs="*", help="as for compare")
    command.add_argument("--accept", action="store_true", help="make today's misses the known ones")
    command.set_defaults(run=replay)
    return parser


if __name__ == "__main__":
    arguments = _parser().parse_args()
    sys.exit(arguments.run(arguments))
