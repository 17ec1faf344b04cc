"""Records what real Hive does, and compares hive-advisor with the recordings."""

import argparse
import json
import sys
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from itertools import islice
from pathlib import Path

import cases
import inventory
import mutations
import parcel_schema
import plans
import settings_source
from advisor import Advisor
from cases import RECORDED, Json
from hive import Hive
from releases import RELEASES
from scores import Score

# By the first word of a recording's name.
COMPARISONS = {"plans": plans.compare, "parses": mutations.compare}
DISPLAYS = {"plans": plans.show, "parses": mutations.show}
FLOORS = RECORDED / "floors.json"


def _kind(recording: Path) -> str:
    return recording.stem.partition("-")[0]


def _save(options: argparse.Namespace, name: str, recorded: Iterable[Json], count: int) -> None:
    dropped = set() if options.keep_explain else {"explain"}
    kept = ({key: value for key, value in case.items() if key not in dropped} for case in recorded)
    cases.write(options.out / f"{name}.jsonl", islice(kept, options.count or count))


def _record_plans(hive: Hive, options: argparse.Namespace) -> None:
    parcel_schema.create(hive)
    (options.out / f"parcel-tables-{hive.version}.txt").write_text(parcel_schema.describe(hive))
    for engine in ("mr", "tez"):
        for name, tuned, count in (("etl", False, 320), ("tuned", True, 100)):
            _save(options, f"plans-{name}-{hive.version}-{engine}", plans.record(hive, engine, options.seed, tuned), count)


def _record_parses(hive: Hive, options: argparse.Namespace) -> None:
    _save(options, f"parses-{hive.version}", mutations.record(hive, options.seed), 700)


def _record_inventory(hive: Hive, options: argparse.Namespace) -> None:
    inventory.record(hive, options.out)


RECORDERS = {"inventory": _record_inventory, "plans": _record_plans, "parses": _record_parses}


def record(options: argparse.Namespace) -> int:
    options.out.mkdir(parents=True, exist_ok=True)
    for version in options.hive_version:
        with Hive(version) as hive:
            RECORDERS[options.what](hive, options)
    return 0


def print_source_settings(options: argparse.Namespace) -> int:
    print(settings_source.read(options.source), end="")
    return 0


def _score(program: Path, recording: Path) -> Score:
    return COMPARISONS[_kind(recording)](Advisor(program, recording.parent), cases.read(recording))


def _recordings(names: list[str]) -> list[Path]:
    found: list[Path] = []
    for name in names or [""]:
        path = Path(name)
        if name and path.is_dir():
            found += sorted(path.glob("*.jsonl"))
        else:
            found += [path] if path.is_file() else sorted(p for p in RECORDED.glob("*.jsonl") if name in p.name)
    return found


def compare(options: argparse.Namespace) -> int:
    recordings = _recordings(options.recordings)
    for recording in recordings:
        if options.show:
            for case in cases.read(recording):
                if case["id"] in options.show:
                    print(f"-- {recording.stem} {case['id']}")
                    print(DISPLAYS[_kind(recording)](Advisor(options.advisor, recording.parent), case), end="\n\n")
                    print(case.get("explain", "") if options.explain else "", end="")
            continue
        score = _score(options.advisor, recording)
        print(f"{recording.stem}: {score}", flush=True)
        if options.misses:
            print(" ", *score.misses.get(options.misses, []))
    return 0 if recordings else 2


def replay(options: argparse.Namespace) -> int:
    floors = json.loads(FLOORS.read_text())
    recordings = _recordings([])
    with ThreadPoolExecutor() as pool:
        scores = list(pool.map(lambda recording: _score(options.advisor, recording), recordings))
    failures = 0
    for recording, score in zip(recordings, scores, strict=True):
        print(f"{recording.stem}: {score}")
        for figure, floor in floors[recording.stem].items():
            if score.percent(figure) < floor:
                print(f"  FAILED: {figure} is below its floor of {floor}%")
                failures += 1
    return 1 if failures else 0


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="oracle", description=__doc__)
    commands = parser.add_subparsers(required=True)
    advisor = argparse.ArgumentParser(add_help=False)
    advisor.add_argument("--advisor", type=Path, default=RECORDED.parents[1] / "build/hive-advisor")

    command = commands.add_parser("record", help="run Hive and write recordings")
    command.add_argument("what", choices=RECORDERS)
    command.add_argument("--hive-version", nargs="+", choices=RELEASES, default=["2.3", "3.1", "4.0"])
    command.add_argument("--seed", type=int, default=1)
    command.add_argument("--count", type=int, help="cases in each recording")
    command.add_argument("--out", type=Path, default=RECORDED)
    command.add_argument("--keep-explain", action="store_true", help="keep Hive's EXPLAIN text in each case")
    command.set_defaults(run=record)

    command = commands.add_parser("source-settings", help="print the settings table of Hive 0.9")
    command.add_argument("source", type=Path, help="its HiveConf.java")
    command.set_defaults(run=print_source_settings)

    command = commands.add_parser("compare", parents=[advisor], help="measure hive-advisor against recordings")
    command.add_argument("recordings", nargs="*", help="files, folders, or parts of the names in testdata/recorded")
    command.add_argument("--misses", nargs="?", const="graph", metavar="FIGURE", help="list the cases that miss a figure")
    command.add_argument("--show", nargs="+", metavar="ID", help="print these cases, with Hive's answer and ours")
    command.add_argument("--explain", action="store_true", help="with --show, add the EXPLAIN text if it was kept")
    command.set_defaults(run=compare)

    command = commands.add_parser("replay", parents=[advisor], help="fail if a figure is below its floor")
    command.set_defaults(run=replay)
    return parser


if __name__ == "__main__":
    arguments = _parser().parse_args()
    sys.exit(arguments.run(arguments))
