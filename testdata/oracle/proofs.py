"""Holds the rules' claims and today's fixes against what Hive did with them."""

import re
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path

import proof_files
import trials
from advisor import Advisor
from cases import Json
from proof_files import ORIGINAL, Proof
from scores import Score

SIZE = re.compile(r"((?:numRows|totalSize|rawDataSize)\s+)(\d+)")


def tables_name(version: str) -> str:
    return f"proof-tables-{version}.txt"


def _findings(advisor: Advisor, proof: Proof, case: Json) -> list[Json]:
    descriptions = (advisor.folder / tables_name(case["hive_version"])).read_text()
    descriptions += case["trials"][0].get("descriptions", "")
    inputs = {
        "--stats": SIZE.sub(lambda size: f"{size[1]}{int(size[2]) * proof.scale}", descriptions),
        "--schema": proof.setup,
        "--config": f'client = "cli"\n{proof.config}',
    }
    arguments = ["check", "-", "--select", proof.rule, *advisor.options(case)]
    with tempfile.TemporaryDirectory() as folder:
        for option, text in inputs.items():
            path = Path(folder) / option.lstrip("-")
            path.write_text(text)
            arguments += [option, str(path)] if text else []
        findings = advisor.report(arguments, proof.script)["findings"]
    return [finding for finding in findings if finding["rule"] == proof.rule]


def _edited(script: str, edits: list[Json]) -> str:
    line_starts = [0, *(newline.end() for newline in re.finditer("\n", script))]

    def offset(edit: Json, end: str) -> int:
        position: dict[str, int] = edit["range"][end]
        return line_starts[position["line"] - 1] + position["column"] - 1

    edited, position = "", 0
    for edit in sorted(edits, key=lambda edit: offset(edit, "start")):
        edited += script[position : offset(edit, "start")] + edit["text"]
        position = offset(edit, "end")
    return edited + script[position:]


def _fixed_scripts(proof: Proof, findings: list[Json]) -> dict[str, str]:
    fixes = findings[0]["fixes"] if findings else []
    return {f"fix {number}": _edited(proof.script, fix["edits"]) for number, fix in enumerate(fixes, 1)}


def record(
    advisor: Advisor, version: str, engine: str, earlier: list[Json], bench: Callable[[], trials.Bench]
) -> Iterator[Json]:
    """Runs only the scripts that the earlier recording lacks."""
    known = {trial["key"]: trial for case in earlier for trial in case["trials"]}

    def trial(proof: Proof, script: str) -> Json:
        return known.get(trials.key(proof, script)) or bench().trial(proof, engine, script)

    for proof in proof_files.read(version, engine):
        case: Json = {"id": proof.name, "hive_version": version, "engine": engine}
        case["trials"] = [trial(proof, proof.script)]
        fixed = _fixed_scripts(proof, _findings(advisor, proof, case))
        case["trials"] += [trial(proof, script) for script in fixed.values()]
        yield case


def _holds(claim: str, value: str, outcome: Json, original: Json) -> bool:
    if claim == "fails" or "error" in outcome:
        return claim == "fails" and any(words in outcome.get("error", "") for words in value.split(" | "))
    if claim == "plan":
        count, _, text = value.partition(" ")
        return bool(outcome["plan"][text] == int(count))
    if claim in ("rows", "ordered"):
        arrange: Callable[[list[str]], list[str]] = sorted if claim == "rows" else list
        if value == "same":
            return bool(original.get("rows")) and arrange(outcome["rows"]) == arrange(original["rows"])
        return arrange(outcome["rows"]) == arrange([] if value == "none" else value.split(" | "))
    return bool(outcome[claim] == int(value))


def _faults(proof: Proof, variant: str, script: str | None, case: Json) -> list[str]:
    if script is None:
        return ["not offered"]
    outcome = next((trial for trial in case["trials"] if trial["key"] == trials.key(proof, script)), None)
    if outcome is None:
        return [f"Hive has not run this script; `oracle prove` does:\n{script}"]
    if not proof.claims.get(variant):
        return [f"nothing is claimed of {outcome}"]
    failed = [claim for claim in proof.claims[variant] if not _holds(*claim, outcome, case["trials"][0])]
    observed = {name: value for name, value in outcome.items() if name not in ("key", "descriptions")}
    return [f"{failed} does not hold: {observed}"] if failed else []


def _verdicts(advisor: Advisor, proof: Proof, case: Json) -> Iterator[tuple[str, list[str]]]:
    """Each figure that the proof counts towards, with what is wrong."""
    yield "claims", _faults(proof, ORIGINAL, proof.script, case)
    findings = _findings(advisor, proof, case)
    wrong = findings[0]["message"] if findings else "no finding"
    yield "findings", [] if bool(findings) == proof.is_reported else [wrong]
    fixed = _fixed_scripts(proof, findings)
    for variant in sorted({*fixed, *proof.claims} - {ORIGINAL}):
        yield "fixes", [f"{variant}: {fault}" for fault in _faults(proof, variant, fixed.get(variant), case)]


def _proofs(case: Json) -> dict[str, Proof]:
    return {proof.name: proof for proof in proof_files.read(case["hive_version"], case["engine"])}


def compare(advisor: Advisor, recorded: list[Json]) -> Score:
    score = Score()
    by_name = {case["id"]: case for case in recorded}
    for name, proof in _proofs(recorded[0]).items():
        verdicts = _verdicts(advisor, proof, by_name[name]) if name in by_name else [("claims", ["not recorded"])]
        for figure, faults in verdicts:
            score.add(figure, name, not faults)
    return score


def show(advisor: Advisor, case: Json) -> str:
    proof = _proofs(case)[case["id"]]
    faults = [f"{figure}: {fault}" for figure, faults in _verdicts(advisor, proof, case) for fault in faults]
    return "\n".join(faults or [trial["script"] for trial in case["trials"]])
