"""Reads proofs/RULE.proof: scripts, and claims about what Hive does with them before and after each fix."""

import re
from dataclasses import dataclass
from pathlib import Path

FOLDER = Path(__file__).parent / "proofs"
DEFAULT_TARGETS = "2.3 mr, 3.1 tez, 4.0 tez"
OPTIONS = {"targets", "describe", "scale", "reported"}
ORIGINAL = "original"

Pairs = list[tuple[str, str]]


@dataclass(frozen=True)
class Proof:
    name: str
    rule: str
    targets: list[str]
    is_reported: bool
    described: list[str]
    """The tables of the setup whose statistics hive-advisor gets. Of the others it gets the DDL."""
    scale: int
    """hive-advisor is told that the tables are this many times as large."""
    setup: str
    script: str
    then: str
    config: str
    claims: dict[str, Pairs]
    """By variant: `original`, `fix 1` and so on."""


def _pairs(text: str) -> Pairs:
    lines = (line.partition(":") for line in text.splitlines() if line.strip() and not line.startswith("#"))
    return [(key, value.strip()) for key, _, value in lines]


def _proof(rule: str, title: str, text: str) -> Proof:
    head, *parts = re.split(r"(?m)^--- (.*)\n", text)
    sections = dict(zip(parts[::2], parts[1::2], strict=True))
    options = dict(_pairs(head))
    texts = {name: sections.pop(name, "") for name in ("setup", "script", "then", "config")}
    unknown = [*(options.keys() - OPTIONS), *(name for name in sections if not re.fullmatch(r"original|fix \d", name))]
    if unknown or ORIGINAL not in sections:
        raise ValueError(f"{rule}.proof, '{title}': {f'unknown {unknown}' if unknown else 'no --- original'}")
    return Proof(
        name=f"{rule}/{re.sub(r'[^a-z0-9]+', '-', title.lower()).strip('-')}",
        rule=rule,
        targets=options.get("targets", DEFAULT_TARGETS).split(", "),
        is_reported=options.get("reported") != "no",
        described=options.get("describe", "").split(),
        scale=int(options.get("scale", 1)),
        claims={name: _pairs(body) for name, body in sections.items()},
        **texts,
    )


def read(version: str, engine: str) -> list[Proof]:
    proofs = []
    for path in sorted(FOLDER.glob("*.proof")):
        parts = re.split(r"(?m)^=== (.*)\n", path.read_text())
        proofs += [_proof(path.stem, *case) for case in zip(parts[1::2], parts[2::2], strict=True)]
    return [proof for proof in proofs if f"{version} {engine}" in proof.targets]
