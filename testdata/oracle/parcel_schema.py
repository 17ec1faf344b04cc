"""The tables of the generated statements: a parcel service.

Sizes lie on both sides of Hive's limits: 10 MB for a broadcast or an unconditional map join, 25 MB
for a conditional one, and 1 GB for a fetch.
"""

import warehouse
from hive import Hive
from warehouse import Column, Size, Table

KB, MB, GB = 10**3, 10**6, 10**9
DAYS = ["2025-05-01", "2025-05-02", "2025-05-03"]
MONTHS = ["2025-03", "2025-04", "2025-05"]

PARCEL = Column("parcel_id", "bigint", 400_000_000)
CUSTOMER = Column("customer_id", "bigint", 20_000_000)
COURIER = Column("courier_id", "int", 300_000)
ROUTE = Column("route_id", "int", 120_000)
VEHICLE = Column("vehicle_id", "int", 250_000)
DEPOT = Column("depot_id", "int", 2_400)
REGION = Column("region_id", "int", 60)
SERVICE = Column("service_id", "int", 25)
KEYS = [column.name for column in (PARCEL, CUSTOMER, COURIER, ROUTE, VEHICLE, DEPOT, REGION, SERVICE)] + ["dt"]


def _text(name: str, distinct: int, length: int = 8) -> Column:
    return Column(name, "string", distinct, length)


def _buckets(key: str, count: int, is_sorted: bool = False) -> str:
    return f"CLUSTERED BY ({key}) {f'SORTED BY ({key}) ' if is_sorted else ''}INTO {count} BUCKETS"


FACTS = [
    Table(
        "scans",
        [PARCEL, DEPOT, COURIER, _text("status", 12), Column("seconds", "int", 3_600)],
        partition_keys=("dt",),
        partitions={day: Size(n * 100_000_000, n * 2 * GB, n * 12 * GB, 8) for n, day in enumerate(DAYS, 3)},
        column_statistics=True,
    ),
    Table(
        "parcels",
        [PARCEL, CUSTOMER, ROUTE, SERVICE, _text("state", 7), _text("booked_on", 900, 10)]
        + [Column("weight", "double", 5_000), Column("fee", "decimal(10,2)", 9_000)],
        size=Size(400_000_000, 14 * GB, 130 * GB, 20),
        column_statistics=True,
    ),
    Table(
        "invoices",
        [CUSTOMER, PARCEL, _text("currency", 15, 3), Column("net", "double", 200_000)],
        "PARQUET",
        partition_keys=("billing_month",),
        partitions=dict(
            zip(MONTHS, [Size(30_000_000, 900 * MB, 1_500 * MB, 4)] * 2 + [Size(200_000, 6 * MB, 9 * MB)], strict=True)
        ),
        column_statistics=True,
    ),
    Table(
        "app_logs",
        [CUSTOMER, REGION, _text("action", 40), Column("latency", "int"), Column("tags", "array<string>")],
        "TEXTFILE",
        partition_keys=("dt",),
        partitions={day: Size(n * 3_000_000, n * 300 * MB, n * 297 * MB, 6) for n, day in enumerate(DAYS, 2)},
    ),
    Table(
        "trips",
        [ROUTE, VEHICLE, COURIER, DEPOT, _text("shift", 3), Column("km", "double")],
        "SEQUENCEFILE",
        Size(60_000_000, 3 * GB, 2_400 * MB, 12),
    ),
]
DIMENSIONS = [
    Table(
        "customers",
        [CUSTOMER, REGION, _text("tier", 4), _text("city", 30_000, 12), Column("credit", "double", 1_000)],
        size=Size(20_000_000, 420 * MB, 4 * GB, 2),
        column_statistics=True,
    ),
    Table(
        "couriers",
        [COURIER, DEPOT, _text("contract", 3), Column("rating", "double")],
        "TEXTFILE",
        Size(300_000, 18 * MB, 17_700 * KB),
    ),
    Table(
        "routes",
        [ROUTE, DEPOT, _text("terrain", 5), Column("stops", "int", 200)],
        "RCFILE",
        Size(120_000, 8 * MB, 7 * MB),
        column_statistics=True,
    ),
    Table(
        "vehicles", [VEHICLE, DEPOT, _text("fuel", 4), Column("payload", "int")], size=Size(250_000, 4 * MB, 45 * MB)
    ),
    Table(
        "depots",
        [DEPOT, REGION, _text("town", 1_900, 11), Column("docks", "int", 80)],
        "PARQUET",
        Size(2_400, 90 * KB, 120 * KB),
        column_statistics=True,
    ),
    Table(
        "regions",
        [REGION, _text("country", 14), Column("vat", "double", 9, high=200)],
        "TEXTFILE",
        Size(60, 2 * KB, 1_940),
        column_statistics=True,
    ),
    Table("services", [SERVICE, _text("speed", 5), Column("price", "double")], "AVRO", Size(25, 3 * KB, 900)),
    Table(
        "calendar",
        [_text("dt", 3_650, 10), _text("weekday", 7), Column("week_no", "int", 53, high=200)],
        size=Size(3_650, 12 * KB, 700 * KB),
        column_statistics=True,
    ),
    Table(
        "claims",
        [PARCEL, CUSTOMER, _text("cause", 9), Column("refund", "double")],
        "TEXTFILE",
        Size(None, 31 * MB, files=3),
        external=True,
    ),
]
BUCKETED = [
    Table(
        "parcel_sizes",
        [PARCEL, _text("shape", 6), Column("volume", "double", 40_000)],
        size=Size(400_000_000, 5 * GB, 44 * GB, 16),
        clustering=_buckets("parcel_id", 16, is_sorted=True),
        column_statistics=True,
    ),
    Table(
        "parcel_costs",
        [PARCEL, _text("carrier", 30), Column("cost", "double", 70_000)],
        size=Size(350_000_000, 4 * GB, 38 * GB, 16),
        clustering=_buckets("parcel_id", 16, is_sorted=True),
        column_statistics=True,
    ),
    Table(
        "visits",
        [CUSTOMER, _text("channel", 5), Column("pages", "int", 300)],
        size=Size(90_000_000, 1_200 * MB, 9 * GB, 32),
        clustering=_buckets("customer_id", 32),
        column_statistics=True,
    ),
    Table(
        "scores",
        [CUSTOMER, _text("band", 10, 2), Column("score", "double", 1_000)],
        size=Size(400_000, 28 * MB, 40 * MB, 16),
        clustering=_buckets("customer_id", 16),
        column_statistics=True,
    ),
]
SOURCES = FACTS + DIMENSIONS + BUCKETED

_ACCOUNT = [CUSTOMER, _text("label", 50), Column("amount", "double")]
ACID = [
    Table(
        "accounts",
        _ACCOUNT,
        size=Size(20_000_000, 300 * MB, 2 * GB, 8),
        clustering=_buckets("customer_id", 8),
        transactional=True,
    ),
    Table(
        "ledger",
        _ACCOUNT,
        partition_keys=("period",),
        partitions={month: Size(9_000_000, 120 * MB, 900 * MB, 4) for month in MONTHS},
        clustering=_buckets("customer_id", 4),
        transactional=True,
    ),
]

FORMATS = {
    "text": "TEXTFILE",
    "seq": "SEQUENCEFILE",
    "rc": "RCFILE",
    "orc": "ORC",
    "parquet": "PARQUET",
    "avro": "AVRO",
}
_REPORT = [_text("label", 0), Column("amount", "double"), Column("total", "bigint")]
REPORTS = [Table(f"report_{name}", _REPORT, storage) for name, storage in FORMATS.items()] + [
    Table("report_bucketed", _REPORT, clustering=_buckets("label", 8, is_sorted=True))
]
HISTORIES = [
    Table(f"history_{name}", _REPORT, storage, partition_keys=("period",)) for name, storage in FORMATS.items()
] + [
    Table("history_bucketed", _REPORT, partition_keys=("period",), clustering=_buckets("label", 4)),
    Table("history_zoned", _REPORT, partition_keys=("zone", "period")),
]
TABLES = SOURCES + ACID + REPORTS + HISTORIES

VIEWS = {
    "gold_customers": (
        [CUSTOMER, REGION, _text("city", 0), Column("credit", "double")],
        "SELECT customer_id, region_id, city, credit FROM customers WHERE tier = 'gold'",
    ),
    "depot_countries": (
        [DEPOT, _text("country", 0), Column("docks", "int")],
        "SELECT d.depot_id, r.country, d.docks FROM depots d JOIN regions r ON d.region_id = r.region_id",
    ),
    "customer_spend": (
        [CUSTOMER, _text("currency", 0), Column("spent", "double")],
        "SELECT customer_id, currency, sum(net) AS spent FROM invoices GROUP BY customer_id, currency",
    ),
}


def create(hive: Hive) -> None:
    warehouse.create(hive, TABLES)
    for name, (_, query) in VIEWS.items():
        hive.run(f"CREATE VIEW {name} AS {query}")


def describe(hive: Hive) -> str:
    return warehouse.describe(hive, TABLES, VIEWS)
