"""The lowest figures that the tests accept, in whole percent, by recording."""

import json

from cases import RECORDED
from scores import Score

FILE = RECORDED / "floors.json"


def _read() -> dict[str, dict[str, int]]:
    floors: dict[str, dict[str, int]] = json.loads(FILE.read_text())
    return floors


def shortfalls(recording: str, score: Score) -> list[str]:
    floors = _read().get(recording)
    if not floors:
        return [f"{FILE.name} has no entry for {recording}; `replay --raise-floors` adds one"]
    return [
        f"{figure} is below its floor of {floor}%; it misses {' '.join(score.misses.get(figure, ['every case']))}"
        for figure, floor in floors.items()
        if score.percent(figure) < floor
    ]


def lift(recording: str, score: Score) -> None:
    """A floor is never lowered but by editing the file."""
    floors = _read()
    own = floors.setdefault(recording, {})
    own |= {figure: max(own.get(figure, 0), int(score.percent(figure))) for figure in score.figures}
    lines = (f"  {json.dumps(name)}: {json.dumps(floors[name])}" for name in sorted(floors))
    FILE.write_text("{\n" + ",\n".join(lines) + "\n}\n")
