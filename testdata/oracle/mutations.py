"""Hive's parse verdicts on valid statements in which one token was changed."""

import random
import re
import tempfile
from collections.abc import Iterator
from pathlib import Path

import statements
from advisor import Advisor
from cases import Json
from hive import Hive
from scores import Score

SAMPLES = Path(__file__).parent / "valid_statements.hql"
TOKEN = re.compile(r"'(?:[^'\\]|\\.)*'|\"[^\"]*\"|`[^`]*`|\d+(?:\.\d+)?\w*|\w+|<=>|<>|<=|>=|!=|\|\||\S")
# Generated statements above this length add bytes to the recording, but no grammar.
LONGEST_STATEMENT = 450


def _valid_statements(hive: Hive, seed: int) -> list[str]:
    written = [" ".join(text.split()) for text in re.sub(r"(?m)^--.*$", "", SAMPLES.read_text()).split(";\n")]
    written = [text for text in written if text and hive.parses(text)]
    generated = (s.sql for s in statements.generate(seed) if len(s.sql) <= LONGEST_STATEMENT and hive.parses(s.sql))
    return written + [next(generated).replace("\n", " ") for _ in written]


def _mutate(rng: random.Random, statement: str, vocabulary: list[str]) -> str:
    tokens = list(TOKEN.finditer(statement))
    position = rng.randrange(len(tokens))
    token = tokens[position]
    before, after = statement[: token.start()], statement[token.end() :]
    change = rng.choice(["delete", "replace", "insert", "repeat", "swap"])
    if change == "swap" and position + 1 < len(tokens):
        following = tokens[position + 1]
        middle, after = f"{following[0]} {token[0]}", statement[following.end() :]
    else:
        other = rng.choice(vocabulary)
        middle = {"replace": other, "insert": f"{other} {token[0]}", "repeat": f"{token[0]} {token[0]}"}.get(change, "")
    return f"{before.rstrip()} {middle} {after.lstrip()}".strip()


def record(hive: Hive, seed: int) -> Iterator[Json]:
    hive.configure("mr", {})
    valid = _valid_statements(hive, seed)
    vocabulary = [token for statement in valid for token in TOKEN.findall(statement)]
    rng = random.Random(seed)
    seen = set(valid)
    while True:
        sql = _mutate(rng, rng.choice(valid), vocabulary)
        # A client runs these itself, so they never reach Hive's parser.
        is_command = re.match(r"(?i)(set|reset|add|list|reload|dfs|source|delete +(?!from))\b|!|$", sql)
        if sql not in seen and not is_command:
            seen.add(sql)
            name = f"parse-{len(seen) - len(set(valid)):04}"
            yield {"id": name, "hive_version": hive.version, "sql": sql, "parses": hive.parses(sql)}


def _syntax_errors(advisor: Advisor, recorded: list[Json]) -> dict[str, str]:
    with tempfile.TemporaryDirectory() as folder:
        for case in recorded:
            (Path(folder) / f"{case['id']}.hql").write_text(f"{case['sql']};\n")
        report = advisor.report(
            ["check", folder, "--hive-version", recorded[0]["hive_version"], "--select", "syntax-error"]
        )
    assert report["summary"]["files"] == len(recorded)
    return {Path(f["file"]).stem: f["message"] for f in report["findings"] if f["rule"] == "syntax-error"}


def compare(advisor: Advisor, recorded: list[Json]) -> Score:
    score = Score()
    errors = _syntax_errors(advisor, recorded)
    for case in recorded:
        agrees = case["parses"] == (case["id"] not in errors)
        score.add("verdict", case["id"], agrees)
        score.add("accepted" if case["parses"] else "rejected", case["id"], agrees)
    return score


def show(advisor: Advisor, case: Json) -> str:
    ours = _syntax_errors(advisor, [case]).get(case["id"], "accepted")
    return f"{case['sql']}\nHive: {'accepted' if case['parses'] else 'rejected'}\nOurs: {ours}"
