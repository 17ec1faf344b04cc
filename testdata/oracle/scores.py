"""How well hive-advisor agrees with a recording."""

from dataclasses import dataclass, field


@dataclass
class Score:
    """Each figure counts the cases that pass, out of those it applies to."""

    figures: dict[str, list[int]] = field(default_factory=dict)
    misses: dict[str, list[str]] = field(default_factory=dict)

    def add(self, figure: str, case_id: str, passed: int, out_of: int = 1) -> None:
        counts = self.figures.setdefault(figure, [0, 0])
        counts[0] += passed
        counts[1] += out_of
        if passed < out_of:
            self.misses.setdefault(figure, []).append(case_id)

    def percent(self, figure: str) -> float:
        passed, total = self.figures.get(figure, (0, 0))
        return 100 * passed / total if total else 0

    def __str__(self) -> str:
        return ", ".join(
            f"{name} {self.percent(name):.1f}% ({passed}/{total})" for name, (passed, total) in self.figures.items()
        )
