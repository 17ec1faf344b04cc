"""Reads the stage graph and the join strategies out of Hive's EXPLAIN text."""

import re
from typing import Any

Json = dict[str, Any]

KINDS = {
    "Map Reduce Local Work": "local-work",
    "Map Reduce": "map-reduce",
    "Conditional Operator": "conditional",
    "Merge File Operator": "merge-files",
    "Tez": "tez",
    "Dependency Collection": "dependency-collection",
    "Move Operator": "move",
    "Stats-Aggr Operator": "stats",
    "Stats Work": "stats",
    "Column Stats Work": "stats",
    "Create ": "ddl",
    "Fetch Operator": "fetch",
}


def _kind(plan: str) -> str:
    heading = plan.lstrip()
    kind = next(kind for start, kind in KINDS.items() if heading.startswith(start))
    return "map-only" if kind == "map-reduce" and "Reduce Operator Tree:" not in plan else kind


def _dag(plan: str) -> Json:
    edges = []
    for vertex, inputs in re.findall(r"^ {8}(\w+ \d+) <- (.*)$", plan, re.MULTILINE):
        for other, kind in re.findall(r"(\w+ \d+) \((\w+)\)", inputs):
            # Hive prints a union as an input of the vertices that feed it.
            source, target = (vertex, other) if kind == "CONTAINS" else (other, vertex)
            edges.append({"from": source, "to": target, "type": kind})
    vertices = re.findall(r"^ {8}(\w+ \d+|File Merge) *$", plan, re.MULTILINE)
    return {"vertices": vertices, "edges": edges}


def _stages_after(words: str, line: str) -> list[str]:
    listed = re.search(words + r":? ((?:Stage-\d+(?:, )?)+)", line)
    return re.findall(r"Stage-\d+", listed[1]) if listed else []


def stages(text: str) -> list[Json]:
    dependencies, _, body = text.partition("STAGE PLANS:")
    parts = re.split(r"^ {2}Stage: (Stage-\d+)$", body, flags=re.MULTILINE)
    plans = dict(zip(parts[1::2], parts[2::2], strict=True))
    found = []
    for name, line in re.findall(r"^ {2}(Stage-\d+)(.*)$", dependencies, re.MULTILINE):
        stage: Json = {
            "id": name,
            "kind": _kind(plans[name]),
            "depends_on": _stages_after("depends on stages", line),
            "branches": _stages_after("consists of", line),
        }
        found.append(stage | _dag(plans[name]) if stage["kind"] == "tez" else stage)
    return found


def _map_join(block: list[str], inputs: dict[str, str]) -> str:
    """`inputs` has the type of each edge into the vertex, by its source."""
    small_side = next(match[1] for line in block if (match := re.fullmatch(r" +\d+ (\w+ \d+)", line)))
    if inputs.get(small_side) not in ("CUSTOM_EDGE", "CUSTOM_SIMPLE_EDGE"):
        return "map"
    # A bucket map join in a reducer has the same edge as a dynamic hash join, but its large side is sorted or scanned.
    kinds = [kind for kind in inputs.values() if kind != "BROADCAST_EDGE"]
    return "dynamic-hash" if len(kinds) > 1 and set(kinds) == {"CUSTOM_SIMPLE_EDGE"} else "bucket-map"


def tez_joins(text: str) -> list[str]:
    """The strategy of each join, in the words of hive-advisor's JSON."""
    found = []
    lines = text.splitlines()
    edges = _dag(text)["edges"]
    unions = {edge["from"]: edge["to"] for edge in edges if edge["type"] == "CONTAINS"}
    printed_in: dict[tuple[str, ...], str] = {}
    vertex = ""
    for number, line in enumerate(lines):
        if heading := re.fullmatch(r" {8}(\w+ \d+) *", line):
            vertex = heading[1]
        elif line.strip() == "Merge Join Operator":
            found.append("sort-merge-bucket" if vertex.startswith("Map") else "shuffle")
        elif line.strip() == "Map Join Operator":
            block = lines[number:]
            # A map join after a union is printed once in each branch, with the same estimate.
            estimate = next(rest.strip() for rest in block if "Statistics:" in rest)
            if printed_in.setdefault((unions.get(vertex, vertex), estimate), vertex) == vertex:
                found.append(_map_join(block, {edge["from"]: edge["type"] for edge in edges if edge["to"] == vertex}))
    return found
