"""Seeded SELECT statements over the parcel tables, in the shapes that ETL scripts use."""

import random
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import TypeVar

import parcel_schema as schema
from warehouse import Column

T = TypeVar("T")

# The roles of an output column. Any other role is the name of a join key.
LABEL, NUMBER = "label", "number"
Outputs = dict[str, str]
"""Output names, each with its role."""

JOINS = {"JOIN": 56, "LEFT JOIN": 28, "RIGHT JOIN": 4, "FULL OUTER JOIN": 5, "LEFT SEMI JOIN": 4, "CROSS JOIN": 1}
AGGREGATES = {
    "sum({})": 16,
    "count(*)": 9,
    "count(1)": 3,
    "avg({})": 4,
    "max({})": 6,
    "min({})": 2,
    "count({})": 2,
    "CAST(sum({}) AS double)": 3,
    "round(sum({}) / count(*), 2)": 2,
    "size(collect_set({}))": 1,
    "stddev({})": 1,
}
LABELS = {
    "{0}": 32,
    "upper({0})": 2,
    "substr({0}, 1, 3)": 4,
    "coalesce({0}, 'none')": 2,
    "concat({0}, '-', {1})": 2,
    "CASE WHEN {0} = 'open' THEN 'live' ELSE {1} END": 1,
    "get_json_object({0}, '$.code')": 1,
    "regexp_replace(trim({0}), ' +', '_')": 1,
}
NUMBERS = {
    "{0}": 28,
    "{0} * 2": 2,
    "{0} + {1}": 2,
    "coalesce({0}, 0)": 2,
    "CAST({0} AS double)": 3,
    "CASE WHEN {1} > 10 THEN {0} ELSE 0 END": 2,
    "if({1} IS NULL, 0, {0})": 1,
}
JOIN_TESTS = {"{0} = {1}": 46, "{1} = {0}": 8, "CAST({0} AS string) = CAST({1} AS string)": 1, "{0} <=> {1}": 1}


@dataclass(frozen=True)
class Source:
    """Something that may stand in FROM, with its columns by role."""

    text: str
    keys: list[str]
    labels: list[str]
    numbers: list[str]
    partitions: tuple[str, list[str]] | None = None
    has_tags: bool = False
    alias: str = ""


def _source_of(name: str, columns: list[Column]) -> Source:
    others = [column for column in columns if column.name not in schema.KEYS]
    return Source(
        name,
        [column.name for column in columns if column.name in schema.KEYS],
        [column.name for column in others if column.type == "string"],
        [column.name for column in others if column.type not in ("string", "array<string>")],
        has_tags=any(column.name == "tags" for column in others),
    )


def _catalog() -> dict[str, Source]:
    sources = {name: _source_of(name, columns) for name, (columns, _) in schema.VIEWS.items()}
    for table in schema.SOURCES:
        source = _source_of(table.name, table.columns)
        if table.partitions:
            key = table.partition_keys[0]
            keys = source.keys + [key] * (key in schema.KEYS)
            source = replace(source, keys=keys, partitions=(key, list(table.partitions)))
        sources[table.name] = source
    return sources


CATALOG = _catalog()
# Most queries start from a fact table.
STARTS = {name: 5 if name in {table.name for table in schema.FACTS} else 1 for name in CATALOG} | {
    table.name: 2 for table in schema.BUCKETED
}


@dataclass
class Block:
    """The FROM and WHERE of one SELECT."""

    text: str
    scope: list[Source]
    conditions: list[str] = field(default_factory=list)

    def clauses(self) -> str:
        return f"FROM {self.text}" + (f"\nWHERE {' AND '.join(self.conditions)}" if self.conditions else "")


class QueryWriter:
    """Writes the queries of one statement, and collects the CTEs that they use."""

    def __init__(self, rng: random.Random, allow_ctes: bool = True) -> None:
        self.rng = rng
        self._allow_ctes = allow_ctes
        self._ctes: list[tuple[Source, str]] = []
        self._names = 0

    def chance(self, percent: float) -> bool:
        return self.rng.random() * 100 < percent

    def weighted(self, weights: Mapping[T, int]) -> T:
        return self.rng.choices(list(weights), list(weights.values()))[0]

    def with_clause(self) -> str:
        definitions = ",\n".join(f"{source.text} AS ({query})" for source, query in self._ctes)
        return f"WITH {definitions}\n" if definitions else ""

    def _name(self, stem: str) -> str:
        self._names += 1
        return f"{stem}{self._names}"

    def table(self) -> Block:
        """One table, with a filter on its partitions if it has any."""
        source = self._table(None, starts=True)
        return Block(f"{source.text} {source.alias}", [source], self._partition_filter(source))

    def _table(self, key: str | None, starts: bool = False) -> Source:
        names = {name: STARTS[name] if starts else 1 for name, s in CATALOG.items() if not key or key in s.keys}
        source = CATALOG[self.weighted(names)]
        return replace(source, alias=self._name(source.text[0]))

    def derived(self, key: str, depth: int) -> Source:
        """A subquery or CTE that has the given key, a label and a number."""
        reusable = [source for source, _ in self._ctes if key in source.keys]
        if reusable and self.chance(60):
            return replace(self.rng.choice(reusable), alias=self._name("q"))
        query = self.query({key: key, "kind": LABEL, "val": NUMBER}, depth)
        source = Source(f"({query})", [key], ["kind"], ["val"])
        if self._allow_ctes and self.chance(40):
            source = replace(source, text=self._name("step"))
            self._ctes.append((source, query))
        return replace(source, alias=self._name("q"))

    def _filtered(self, table: Source) -> Source:
        """A table in a subquery that only filters it, as scripts written for old releases have it."""
        tests = self._partition_filter(table) or [self.condition([table])]
        text = f"(SELECT * FROM {table.text} {table.alias} WHERE {tests[0]})"
        return replace(table, text=text, alias=self._name("q"), partitions=None)

    def _source(self, key: str | None, depth: int, starts: bool = False) -> Source:
        if depth > 0 and self.chance(22):
            return self.derived(key or self.rng.choice(schema.KEYS), depth - 1)
        if self.chance(8):
            return self._filtered(self._table(key, starts))
        return self._table(key, starts)

    def _column(self, scope: list[Source], role: str) -> str:
        if role not in (LABEL, NUMBER):
            return f"{next(source for source in scope if role in source.keys).alias}.{role}"
        choices = [f"{s.alias}.{name}" for s in scope for name in (s.labels if role == LABEL else s.numbers)]
        return self.rng.choice(choices)

    def _expression(self, scope: list[Source], role: str) -> str:
        forms = {LABEL: LABELS, NUMBER: NUMBERS}.get(role, {"{0}": 1})
        return self.weighted(forms).format(self._column(scope, role), self._column(scope, role))

    def condition(self, scope: list[Source]) -> str:
        forms = {
            "{label} = 'open'": 5,
            "{label} <> 'void'": 2,
            "{label} IN ('red', 'green', 'blue')": 3,
            "{label} LIKE 'ex%'": 1,
            "{label} IS NOT NULL": 1,
            "{label} IS NULL": 1,
            "{number} > {low}": 5,
            "{number} <= {high}": 2,
            "{number} BETWEEN {low} AND {high}": 2,
            "({label} = 'open' OR {number} > {high})": 1,
            "length({label}) > 3": 1,
            "{key} = {high}": 1,
            "{key} < {high}": 1,
        }
        source = self.rng.choice(scope)
        keys = [key for key in source.keys if key != "dt"] or source.numbers
        return self.weighted(forms).format(
            label=self._column(scope, LABEL),
            number=self._column(scope, NUMBER),
            key=f"{source.alias}.{self.rng.choice(keys)}",
            low=self.rng.randint(2, 20),
            high=self.rng.randint(21, 55),
        )

    def _partition_filter(self, source: Source) -> list[str]:
        if not source.partitions or self.chance(35):
            return []
        key, values = source.partitions
        forms = {"{0} = '{1}'": 5, "{0} >= '{1}'": 2, "{0} BETWEEN '{1}' AND '{2}'": 1, "{0} IN ('{1}', '{2}')": 1}
        return [self.weighted(forms).format(f"{source.alias}.{key}", self.rng.choice(values), values[-1])]

    def subquery_condition(self, scope: list[Source]) -> str:
        outer = self.rng.choice([source for source in scope if source.keys])
        key = self.rng.choice(outer.keys)
        inner = self._table(key)
        forms = {
            "{outer} IN (SELECT {inner} FROM {table} WHERE {test})": 6,
            "{outer} NOT IN (SELECT {inner} FROM {table} WHERE {test})": 2,
            "EXISTS (SELECT 1 FROM {table} WHERE {inner} = {outer} AND {test})": 3,
            "NOT EXISTS (SELECT 1 FROM {table} WHERE {inner} = {outer})": 3,
            "{number} > (SELECT avg({value}) FROM {table})": 2,
            "{number} < (SELECT max({value}) FROM {table} WHERE {inner} = {outer})": 1,
        }
        return self.weighted(forms).format(
            outer=f"{outer.alias}.{key}",
            inner=f"{inner.alias}.{key}",
            table=f"{inner.text} {inner.alias}",
            test=self.condition([inner]),
            number=self._column([outer], NUMBER),
            value=self._column([inner], NUMBER),
        )

    def _join(self, block: Block, depth: int) -> None:
        left = self.rng.choice([block.scope[0], *(source for source in block.scope if source.keys)])
        key = self.rng.choice(left.keys)
        right = self._source(key, depth)
        if right.text == left.text:
            right = self._source(key, depth)
        kind = self.weighted(JOINS)
        keys = [shared for shared in left.keys if shared in right.keys and (shared == key or self.chance(25))]
        tests = [self.weighted(JOIN_TESTS).format(f"{left.alias}.{name}", f"{right.alias}.{name}") for name in keys]
        if self.chance(12):
            tests.append(self.condition([right]))
        elif kind == "JOIN" and self.chance(5):
            block.conditions.append(f"{self._column([left], NUMBER)} >= {self._column([right], NUMBER)}")
        (block.conditions if kind == "JOIN" else tests).extend(self._partition_filter(right))
        if kind == "JOIN" and "JOIN" not in block.text and self.chance(8):
            block.text += f", {right.text} {right.alias}"
            block.conditions += tests
        else:
            block.text += f"\n{kind} {right.text} {right.alias}" + f" ON {' AND '.join(tests)}" * (kind != "CROSS JOIN")
        if kind == "LEFT JOIN" and self.chance(10):
            block.conditions.append(f"{right.alias}.{key} IS NULL")
        elif kind != "LEFT SEMI JOIN":
            block.scope.append(right)

    def block(self, key: str | None, depth: int) -> Block:
        first = self._source(key, depth, starts=True)
        block = Block(f"{first.text} {first.alias}", [first], self._partition_filter(first))
        if first.has_tags and self.chance(35):
            view = Source("", [], ["tag"], [], alias=self._name("x"))
            block.text += f" LATERAL VIEW {'OUTER ' * self.chance(25)}explode({first.alias}.tags) {view.alias} AS tag"
            return replace(block, scope=[first, view])
        if first.partitions and not block.conditions and self.chance(12):
            name = first.partitions[0]
            block.conditions.append(f"{first.alias}.{name} IN (SELECT max({name}) FROM {first.text})")
        joins = {0: 22, 1: 36, 2: 24, 3: 12, 4: 5, 5: 1} if depth > 1 else {0: 58, 1: 33, 2: 9}
        for _ in range(self.weighted(joins)):
            self._join(block, depth)
        block.conditions += [self.condition(block.scope) for _ in range(self.weighted({0: 4, 1: 4, 2: 2}))]
        if self.chance(12 if depth > 1 else 4):
            block.conditions.append(self.subquery_condition(block.scope))
        return block

    def _aggregate(self, scope: list[Source]) -> str:
        if self.chance(13):
            source = self.rng.choice(scope)
            return f"count(DISTINCT {source.alias}.{self.rng.choice(source.keys + source.labels)})"
        return self.weighted(AGGREGATES).format(self._expression(scope, NUMBER))

    def _window(self, scope: list[Source]) -> str:
        forms = {
            "row_number() OVER (PARTITION BY {0} ORDER BY {1} DESC)": 4,
            "rank() OVER (PARTITION BY {0} ORDER BY {1})": 2,
            "sum({1}) OVER (PARTITION BY {0})": 3,
            "lag({1}) OVER (PARTITION BY {0} ORDER BY {1})": 1,
            "avg({1}) OVER (PARTITION BY {0} ORDER BY {1} ROWS BETWEEN 6 PRECEDING AND CURRENT ROW)": 1,
            "dense_rank() OVER (ORDER BY {1})": 1,
        }
        role = self.rng.choice([LABEL, *scope[0].keys[:1]])
        return self.weighted(forms).format(self._column(scope, role), self._column(scope, NUMBER))

    def projection(self, scope: list[Source], outputs: Outputs) -> tuple[str, str]:
        """A SELECT clause, and the GROUP BY and HAVING that go with it."""
        shape = self.weighted({"plain": 34, "grouped": 42, "distinct": 6, "window": 11, "sets": 4, "total": 3})
        values = {name: self._expression(scope, role) for name, role in outputs.items()}
        numbers = [name for name, role in outputs.items() if role == NUMBER]
        keys = list(dict.fromkeys(value for name, value in values.items() if name not in numbers))
        tail = ""
        if shape == "window":
            values |= {name: self._window(scope) for name in numbers[: self.weighted({1: 3, 2: 1})]}
        elif shape == "total":
            values = {name: self._aggregate(scope) if name in numbers else f"max({v})" for name, v in values.items()}
        elif shape in ("grouped", "sets"):
            values |= {name: self._aggregate(scope) for name in numbers}
            if self.chance(25):
                keys = list(dict.fromkeys([*keys, self._column(scope, LABEL)]))
            tail = f"\nGROUP BY {', '.join(keys)}"
            if shape == "sets":
                tail += self.rng.choice([" WITH ROLLUP", " WITH CUBE", f" GROUPING SETS (({', '.join(keys)}), ())"])
            elif self.chance(15):
                tail += f"\nHAVING {self._aggregate(scope)} > 10"
        if shape != "distinct" and LABEL in outputs.values() and self.chance(5):
            values[[name for name, role in outputs.items() if role == LABEL][-1]] = "'all'"
        items = ", ".join(v if v.endswith(f".{name}") else f"{v} AS {name}" for name, v in values.items())
        hint = f"/*+ MAPJOIN({scope[-1].alias}) */ " if len(scope) > 1 and scope[-1].text and self.chance(3) else ""
        return f"SELECT {hint}{'DISTINCT ' * (shape == 'distinct')}{items}", tail

    def select(self, outputs: Outputs, depth: int) -> str:
        key = next((role for role in outputs.values() if role not in (LABEL, NUMBER)), None)
        block = self.block(key, depth)
        head, tail = self.projection(block.scope, outputs)
        return f"{head}\n{block.clauses()}{tail}"

    def _latest_rows(self, outputs: Outputs, depth: int) -> str:
        """The usual way to remove duplicates: number the rows of each key and keep the first."""
        names = ", ".join(outputs)
        first, *_, last = outputs
        inner, outer = self._name("q"), self._name("q")
        numbered = f"SELECT {names}, row_number() OVER (PARTITION BY {first} ORDER BY {last} DESC) AS rn"
        return f"SELECT {names} FROM ({numbered}\nFROM ({self.select(outputs, depth)}) {inner}) {outer}\nWHERE rn = 1"

    def _top_rows(self, outputs: Outputs, depth: int) -> str:
        top = f"{self.select(outputs, depth)}\nORDER BY {list(outputs)[-1]} DESC LIMIT 1000"
        return f"SELECT {', '.join(outputs)} FROM ({top}) {self._name('q')}"

    def _narrowed(self, outputs: Outputs, depth: int) -> str:
        """A subquery with a column that nothing reads, and perhaps a filter that can be pushed into it."""
        inner = self.query(outputs | {"spare": self.rng.choice([LABEL, NUMBER])}, depth)
        where = f"\nWHERE {self.rng.choice(list(outputs))} IS NOT NULL" * self.chance(30)
        return f"SELECT {', '.join(outputs)} FROM ({inner}) {self._name('q')}{where}"

    def _regrouped(self, outputs: Outputs, depth: int) -> str:
        keys = ", ".join(name for name, role in outputs.items() if role != NUMBER)
        items = ", ".join(f"sum({name}) AS {name}" if role == NUMBER else name for name, role in outputs.items())
        inner = self._combined(outputs, depth) if self.chance(40) else self.select(outputs, depth)
        return f"SELECT {items} FROM ({inner}) {self._name('q')}\nGROUP BY {keys}"

    def _upserted(self, outputs: Outputs, depth: int) -> str:
        """Yesterday's snapshot with today's changes, where there is no MERGE."""
        old, new, key = self._name("q"), self._name("q"), next(iter(outputs))
        items = ", ".join(f"coalesce({new}.{name}, {old}.{name}) AS {name}" for name in outputs)
        return (
            f"SELECT {items}\nFROM ({self.select(outputs, depth)}) {old}\n"
            f"FULL OUTER JOIN ({self.select(outputs, depth)}) {new} ON {old}.{key} = {new}.{key}"
        )

    def _combined(self, outputs: Outputs, depth: int) -> str:
        operator = self.weighted({"UNION ALL": 12, "UNION": 2, "INTERSECT": 1, "EXCEPT": 1})
        return f"\n{operator}\n".join(self.select(outputs, depth) for _ in range(self.weighted({2: 4, 3: 1})))

    def query(self, outputs: Outputs, depth: int) -> str:
        if self.chance(68 if depth > 1 else 82):
            return self.select(outputs, depth)
        shapes = {
            self._combined: 11,
            self._narrowed: 7,
            self._regrouped: 6,
            self._latest_rows: 4,
            self._top_rows: 2,
            self._upserted: 2,
        }
        return self.weighted(shapes)(outputs, depth - 1)
