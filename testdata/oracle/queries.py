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
AGGREGATES = {"sum({})": 8, "count(*)": 6, "avg({})": 2, "max({})": 3, "min({})": 1, "count({})": 1}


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

    def _source(self, key: str | None, depth: int, starts: bool = False) -> Source:
        if depth > 0 and self.chance(22):
            return self.derived(key or self.rng.choice(schema.KEYS), depth - 1)
        return self._table(key, starts)

    def _column(self, scope: list[Source], role: str) -> str:
        if role not in (LABEL, NUMBER):
            return f"{next(source for source in scope if role in source.keys).alias}.{role}"
        choices = [f"{s.alias}.{name}" for s in scope for name in (s.labels if role == LABEL else s.numbers)]
        return self.rng.choice(choices)

    def _expression(self, scope: list[Source], role: str) -> str:
        forms = {"{0}": 1}
        if role == LABEL:
            forms = {"{0}": 16, "upper({0})": 1, "substr({0}, 1, 3)": 1, "coalesce({0}, 'none')": 1, "concat({0}, '-', {1})": 1}
        elif role == NUMBER:
            forms = {"{0}": 14, "{0} * 2": 1, "{0} + {1}": 1, "coalesce({0}, 0)": 1, "CASE WHEN {1} > 10 THEN {0} ELSE 0 END": 1}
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
        tests = [f"{left.alias}.{shared} = {right.alias}.{shared}" for shared in left.keys if shared in right.keys and (shared == key or self.chance(25))]
        if self.chance(12):
            tests.append(self.condition([right]))
        (block.conditions if kind == "JOIN" else tests).extend(self._partition_filter(right))
        block.text += f"\n{kind} {right.text} {right.alias}"
        if kind != "CROSS JOIN":
            block.text += f" ON {' AND '.join(tests)}"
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
        items = ", ".join(v if v.endswith(f".{name}") else f"{v} AS {name}" for name, v in values.items())
        return f"SELECT {'DISTINCT ' * (shape == 'distinct')}{items}", tail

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

    def query(self, outputs: Outputs, depth: int) -> str:
        shape = self.weighted({"select": 80, "UNION ALL": 10, "UNION": 2, "INTERSECT": 1, "EXCEPT": 1, "latest": 4, "top": 2})
        if shape == "select":
            return self.select(outputs, depth)
        if shape == "latest":
            return self._latest_rows(outputs, depth - 1)
        if shape == "top":
            names = ", ".join(outputs)
            top = f"{self.select(outputs, depth - 1)}\nORDER BY {list(outputs)[-1]} DESC LIMIT 1000"
            return f"SELECT {names} FROM ({top}) {self._name('q')}"
        return f"\n{shape}\n".join(self.select(outputs, depth - 1) for _ in range(self.weighted({2: 4, 3: 1})))
