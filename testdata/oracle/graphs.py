"""Equality and display of stage graphs."""

from collections import Counter
from collections.abc import Hashable
from dataclasses import dataclass

from cases import Json

Edge = tuple[str, str, str]


@dataclass(frozen=True)
class Graph:
    labels: dict[str, Hashable]
    edges: Counter[Edge]


def _graph(stages: list[Json], numbered: bool) -> Graph:
    """Stages and vertices as one graph, in which a Tez stage points to its vertices."""
    labels: dict[str, Hashable] = {}
    edges: Counter[Edge] = Counter()
    for stage in stages:
        name = stage["id"]
        labels[name] = (stage["kind"], name if numbered else "")
        edges.update((other, name, link) for link in ("depends_on", "branches") for other in stage.get(link, []))
        for vertex in stage.get("vertices", []):
            labels[f"{name}/{vertex}"] = vertex if numbered else vertex.split()[0]
            edges[name, f"{name}/{vertex}", "vertex"] += 1
        edges.update((f"{name}/{e['from']}", f"{name}/{e['to']}", e["type"]) for e in stage.get("edges", []))
    return Graph(labels, edges)


def _colours(graph: Graph) -> Counter[int]:
    """Colour refinement: each node comes to stand for all that can be seen from it, but for names."""
    colours = {node: hash(label) for node, label in graph.labels.items()}
    for _ in graph.labels:
        seen: dict[str, list[tuple[str, str, int]]] = {node: [] for node in colours}
        for source, target, kind in graph.edges.elements():
            seen.setdefault(source, []).append(("to", kind, colours.get(target, 0)))
            seen.setdefault(target, []).append(("from", kind, colours.get(source, 0)))
        colours = {node: hash((colour, *sorted(seen[node]))) for node, colour in colours.items()}
    return Counter(colours.values())


def same_shape(left: list[Json], right: list[Json]) -> bool:
    return _colours(_graph(left, numbered=False)) == _colours(_graph(right, numbered=False))


def same_numbers(left: list[Json], right: list[Json]) -> bool:
    return _graph(left, numbered=True) == _graph(right, numbered=True)


def render(stages: list[Json]) -> str:
    lines = []
    for stage in stages:
        links = [
            f"{word} {', '.join(stage[key])}"
            for key, word in (("depends_on", "after"), ("branches", "one of"))
            if stage.get(key)
        ]
        lines.append("  ".join([f"  {stage['id']:8}", f"{stage['kind']:12}", *links]).rstrip())
        for vertex in sorted(stage.get("vertices", [])):
            inputs = sorted(f"{e['from']} ({e['type']})" for e in stage["edges"] if e["to"] == vertex)
            lines.append(f"      {vertex}{' <- ' * bool(inputs)}{', '.join(inputs)}")
    return "\n".join(lines)
