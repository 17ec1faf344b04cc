"""Hive's plans for the statements of a repository, against its own DDL and with seeded sizes."""

import random
from collections.abc import Generator, Iterator
from contextlib import suppress
from datetime import timedelta
from pathlib import Path

import plans
import warehouse
from cases import Json
from hive import Hive, HiveError
from repository import TODAY, Repository
from repository_tables import Site, accepted_settings, columns, is_view
from statements import Statement

PARTITION_VALUES = {"year": ("2023", "2024"), "month": ("1", "1"), "day": ("1", "2"), "hour": ("0", "0")}


def _partition_value(key: str, kind: str, day: int) -> str:
    dated = kind in ("string", "date") or kind.startswith("varchar")
    dates = (str(TODAY - timedelta(days=1)), str(TODAY)) if dated else ("1", "2")
    return f"`{key}`='{PARTITION_VALUES.get(key, dates)[day]}'"


def _give_sizes(hive: Hive, name: str, seed: int) -> Iterator[str]:
    """Yields the partitions that it adds."""
    rng = random.Random(f"{seed} {name}")
    rows, width = int(10 ** rng.uniform(2, 8)), rng.randint(40, 400)
    size = warehouse.Size(rows, rows * width // rng.choice([1, 4, 8]), rows * width, rng.choice([1, 2, 4]))
    keys = columns(hive, f"DESC {name}", after="# Partition Information")
    clauses = {f" PARTITION ({', '.join(_partition_value(*key, day) for key in keys)})" for day in (0, 1)}
    for number, clause in enumerate(sorted(clauses) if keys else [""]):
        location = hive.warehouse / "sized" / name / str(number)
        if hive.version < "2" and not keys:  # It measures a table only where it would have put it.
            location = hive.warehouse / name.removeprefix("default.").replace(".", ".db/")
        warehouse.write_sparse_files(location, size)
        hive.run(f"ALTER TABLE {name} {'ADD' + clause if keys else 'SET'} LOCATION 'file:{location}'")
        figures = f"'numRows'='{size.rows}', 'rawDataSize'='{size.raw_bytes}'"
        with suppress(HiveError):  # Hive 1.2 cannot, nor 2.3 where a key is a DATE. It still knows the files' size.
            hive.run(f"ALTER TABLE {name}{clause} UPDATE STATISTICS SET ({figures})")
        if keys:
            yield name + clause


def record(
    hive: Hive, engine: str, repository: Repository, seed: int, description: Path
) -> Generator[Json, None, None]:
    """Closing it writes the description."""
    site = Site(hive, repository)
    subjects: list[str] = []
    try:
        for name, query in repository.shuffled_queries(seed):
            known = len(site.created)
            site.prepare(query)
            for table in site.created[known:]:
                subjects.append(table)
                if not is_view(repository.definitions[table]):
                    with suppress(HiveError):
                        subjects.extend(_give_sizes(hive, table, seed))
            statement = Statement(query.sql, accepted_settings(hive, query.settings), query.database)
            yield from plans.explained(hive, engine, name, description.name, statement)
    finally:
        hive.configure("mr", {})
        description.write_text(warehouse.transcript(hive, (f"DESC FORMATTED {subject}" for subject in subjects)))
