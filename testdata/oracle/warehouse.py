"""Tables that exist only as metadata: sparse files give them sizes, and statistics are set by hand."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path

from hive import ACID_SETTINGS, Hive

# To sum up partitions, the metastore casts their distinct counts to DECIMAL, which has five digits on Derby.
# A larger count makes Hive drop all column statistics of the scan, as it would not with another database.
DERBY_DECIMAL_MAX = 99_999


@dataclass(frozen=True)
class Column:
    name: str
    type: str
    distinct: int = 0
    """For a number, values run from `low` over this many steps."""
    length: int = 10
    """The average length of a string."""
    low: int = 1
    high: int | None = None


@dataclass(frozen=True)
class Size:
    rows: int | None
    file_bytes: int
    raw_bytes: int = 0
    files: int = 1


@dataclass(frozen=True)
class Table:
    name: str
    columns: list[Column]
    storage: str = "ORC"
    size: Size | None = None
    partition_keys: tuple[str, ...] = ()
    partitions: dict[str, Size] = field(default_factory=dict)
    """By the value of the one partition key."""
    clustering: str = ""
    column_statistics: bool = False
    transactional: bool = False
    external: bool = False


def _create_statement(table: Table, root: Path) -> str:
    columns = ", ".join(f"{column.name} {column.type}" for column in table.columns)
    keys = ", ".join(f"{key} string" for key in table.partition_keys)
    clauses = [
        f"CREATE {'EXTERNAL ' if table.external else ''}TABLE {table.name} ({columns})",
        f"PARTITIONED BY ({keys})" if keys else "",
        table.clustering,
        f"STORED AS {table.storage}",
        f"LOCATION '{root / table.name}'" if table.external else "",
        "TBLPROPERTIES ('transactional'='true')" if table.transactional else "",
    ]
    return " ".join(filter(None, clauses))


def _pieces(table: Table) -> Iterator[tuple[str, str, Size]]:
    """The folder, the PARTITION clause and the size of each part of the table that holds data."""
    if table.size:
        yield table.name.replace(".", ".db/"), "", table.size
    for value, size in table.partitions.items():
        key = table.partition_keys[0]
        yield f"{table.name}/{key}={value}", f" PARTITION ({key}='{value}')", size


def write_sparse_files(folder: Path, size: Size) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for number in range(size.files):
        with (folder / f"{number:06}_0").open("wb") as file:
            file.truncate(size.file_bytes // size.files)


def _measured_columns(hive: Hive, table: Table) -> list[Column]:
    """Before 2.3, Hive cannot be told the statistics of an integer column."""
    return table.columns if table.column_statistics and hive.version >= "2.3" else []


def _column_statistics(column: Column, most_distinct: int) -> str:
    values = {"numDVs": min(column.distinct, most_distinct), "numNulls": 0}
    if column.type.startswith(("string", "char", "varchar")):
        values |= {"avgColLen": column.length, "maxColLen": 2 * column.length}
    else:
        values |= {"lowValue": column.low, "highValue": column.high or column.low + column.distinct - 1}
    return ", ".join(f"'{key}'='{value}'" for key, value in values.items())


def create(hive: Hive, tables: Iterable[Table]) -> None:
    """Hive measures the files of a new external table or partition only if it has a LOCATION."""
    for table in tables:
        hive.configure("mr", ACID_SETTINGS | {"hive.fileformat.check": "false"} if table.transactional else {})
        if table.external and table.size:
            write_sparse_files(hive.warehouse / table.name, table.size)
        hive.run(_create_statement(table, hive.warehouse))
        for folder, partition, size in _pieces(table):
            # From Hive 3 on, a transactional table moves the files of a new partition into a folder of its own.
            location = hive.warehouse / ("incoming" if table.transactional and partition else "") / folder
            write_sparse_files(location, size)
            if partition:
                hive.run(f"ALTER TABLE {table.name} ADD{partition} LOCATION '{location}'")
            target = f"ALTER TABLE {table.name}{partition}"
            if size.rows is None:
                continue
            hive.run(f"{target} UPDATE STATISTICS SET ('numRows'='{size.rows}', 'rawDataSize'='{size.raw_bytes}')")
            for column in _measured_columns(hive, table):
                values = _column_statistics(column, min(size.rows, DERBY_DECIMAL_MAX) if partition else size.rows)
                hive.run(f"{target} UPDATE STATISTICS FOR COLUMN {column.name} SET ({values})")


def _describe_commands(hive: Hive, table: Table) -> Iterator[str]:
    for subject in [table.name, *(table.name + partition for _, partition, _ in _pieces(table) if partition)]:
        yield f"DESC FORMATTED {subject}"
        yield from (f"DESC FORMATTED {subject} {column.name}" for column in _measured_columns(hive, table))


def transcript(hive: Hive, commands: Iterable[str]) -> str:
    """What the CLI prints, with an HDFS warehouse in place of the temporary one."""
    text = "".join(f"hive> {command};\nOK\n{hive.run(command)}" for command in commands)
    text = text.replace(f"file:{hive.warehouse}", "hdfs://namenode:8020/user/hive/warehouse")
    return "".join(line.rstrip() + "\n" for line in text.splitlines())


def describe(hive: Hive, tables: Iterable[Table], views: Iterable[str] = ()) -> str:
    hive.configure("mr", ACID_SETTINGS)
    commands = [command for table in tables for command in _describe_commands(hive, table)]
    return transcript(hive, commands + [f"DESC FORMATTED {view}" for view in views])
