"""Hive's plans for generated statements: recording them, and comparing ours with them."""

import sys
from collections import Counter
from collections.abc import Iterator

import cases
import explain
import graphs
import statements
from advisor import Advisor
from cases import Json
from hive import Hive, HiveError
from scores import Score


def explained(hive: Hive, engine: str, name: str, tables: str, statement: statements.Statement) -> Iterator[Json]:
    """The case for one statement, or nothing if this Hive refuses it."""
    try:
        hive.configure(engine, statement.settings)
        if statement.database:
            hive.run(f"USE {statement.database}")
        text = hive.run(f"EXPLAIN {statement.sql}")
    except HiveError as error:
        print(f"{name} refused: {str(error).splitlines()[0][:200]}", file=sys.stderr)
        return
    yield {
        "id": name,
        "hive_version": hive.version,
        "engine": engine,
        "tables": tables,
        **({"database": statement.database} if statement.database else {}),
        "settings": statement.settings,
        "sql": statement.sql,
        "stages": explain.stages(text),
        **({"joins": explain.tez_joins(text)} if engine == "tez" else {}),
        "explain": text,
    }


def record(hive: Hive, engine: str, seed: int, tuned: bool) -> Iterator[Json]:
    """Needs the parcel tables."""
    for number, statement in enumerate(statements.generate(seed, tuned)):
        name = f"{'tuned' if tuned else 'etl'}-{number:03}"
        yield from explained(hive, engine, name, f"parcel-tables-{hive.version}.txt", statement)


def _strategies(plan: Json) -> list[str]:
    return [join["strategy"] for join in plan.get("joins", [])]


def compare(advisor: Advisor, recorded: list[Json]) -> Score:
    score = Score()
    for case, plan in zip(recorded, advisor.plans(recorded), strict=True):
        name, stages = case["id"], plan.get("stages", [])
        is_right = graphs.same_shape(stages, case["stages"])
        score.add("graph", name, is_right)
        score.add("numbers", name, graphs.same_numbers(stages, case["stages"]))
        score.add("planned", name, bool(stages))
        score.add("marked-exact", name, plan.get("confidence") == "exact")
        if plan.get("confidence") == "exact":
            score.add("exact-and-right", name, is_right)
        if "joins" in case:
            # Hive's plan does not say which JOIN of the text an operator is, so joins are paired by strategy.
            theirs, ours = Counter(map(str, case["joins"])), Counter(_strategies(plan))
            score.add("joins", name, (theirs & ours).total(), max(theirs.total(), ours.total()))
    return score


def show(advisor: Advisor, case: Json) -> str:
    plan = advisor.plan(case)
    parts = [
        cases.script(case),
        f"Hive: {' '.join(sorted(case.get('joins', [])))}",
        graphs.render(case["stages"]),
        f"Ours ({plan.get('confidence') or plan.get('failure', 'no plan')}): {' '.join(sorted(_strategies(plan)))}",
        graphs.render(plan.get("stages", [])),
        *(f"  assumes: {assumption}" for assumption in plan.get("assumptions", [])),
    ]
    return "\n".join(parts)
