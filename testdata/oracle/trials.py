"""Runs one variant of a proof through Hive's own command-line client, and notes what happens."""

import hashlib
import itertools
import re
import shutil

import cases
import files
import warehouse
from cases import Json
from hive import ACID_SETTINGS, Hive, HiveError
from proof_files import FOLDER, Proof

SHARED_TABLES = FOLDER / "tables.hql"
PATH_CLAUSE = re.compile(r"(?i)\b(?:DIRECTORY|LOCATION|INPATH)\s+(\S+)")
QUERY = re.compile(r"(?i)(SELECT|INSERT|FROM|WITH)\b")


def _plan_texts(proof: Proof) -> list[str]:
    return sorted({value.partition(" ")[2] for pairs in proof.claims.values() for key, value in pairs if key == "plan"})


def key(proof: Proof, script: str) -> str:
    """Stands for all that a trial's outcome depends on."""
    inputs = [SHARED_TABLES.read_text(), proof.setup, script.strip(), proof.then, *proof.described, *_plan_texts(proof)]
    return hashlib.sha256("\0".join(inputs).encode()).hexdigest()[:12]


def _most_at_once(messages: str) -> int:
    steps = (1 if word == "Launching" else -1 for word in re.findall(r"(Launching|Ended) Job", messages))
    return max(itertools.accumulate(steps), default=0)


class Bench:
    """A Hive that holds the shared tables, and forgets all others between trials."""

    def __init__(self, hive: Hive) -> None:
        self._hive = hive
        self._data = hive.home / "data"
        hive.configure("mr", {})
        self._run(SHARED_TABLES.read_text())
        self._shared = hive.run("SHOW TABLES").split()
        self.shared_descriptions = self._describe(self._shared)

    def _describe(self, tables: list[str]) -> str:
        text = warehouse.transcript(self._hive, (f"DESC FORMATTED {name.replace('.', ' ')}" for name in tables))
        return text.replace(f"file:{self._data}", "/data")

    def _localized(self, script: str) -> str:
        """Proofs delete folders, so they may name none but /data, which stands for a temporary one."""
        for path in PATH_CLAUSE.findall(script):
            if not re.match(r"'/data(/\w[\w=-]*)*'", path):
                raise ValueError(f"a proof's paths must lie under '/data': {path}")
        return script.replace("'/data", f"'{self._data}")

    def _run(self, script: str) -> str:
        return "".join(self._hive.run(statement) for statement in cases.split(self._localized(script)))

    def _prepare(self, proof: Proof, engine: str) -> None:
        self._hive.configure("mr", {} if self._hive.version == "1.2" else ACID_SETTINGS)
        for table in set(self._hive.run("SHOW TABLES").split()) - set(self._shared):
            self._hive.run(f"DROP TABLE {table}")
        for folder in (self._data, self._hive.warehouse / "result"):
            shutil.rmtree(folder, ignore_errors=True)
        self._hive.configure(engine, {})
        self._run(proof.setup)
        self._hive.configure(engine, {})

    def _explain(self, script: str) -> str:
        statements = (f"EXPLAIN {text}" if QUERY.match(text) else text for text in cases.split(script))
        return self._run(";\n".join(statements))

    def _layout(self) -> Json:
        table = self._hive.warehouse / "result"
        folders = [path for path in table.rglob("*") if path.is_dir() and not re.search(r"^[._]|=", path.name)]
        return {"files": max(map(len, files.sizes_by_partition(table)), default=0), "folders": len(folders)}

    def trial(self, proof: Proof, engine: str, script: str) -> Json:
        outcome: Json = {"key": key(proof, script), "script": script}
        if texts := _plan_texts(proof):
            self._prepare(proof, engine)
            plan = self._explain(script)
            outcome["plan"] = {text: plan.count(text) for text in texts}
        self._prepare(proof, engine)
        if proof.described:
            outcome["descriptions"] = self._describe(proof.described)
        try:
            printed = self._hive.request("script", self._localized(script))
            messages = self._hive.request("messages")
            printed += self._run(proof.then)
        except HiveError as error:
            return outcome | {"error": " ".join(str(error).removeprefix("java.io.IOException: ").split())[:300]}
        outcome |= {"rows": printed.replace("\t", ",").splitlines(), "jobs": messages.count("Launching Job")}
        return outcome | self._layout() | ({"at-once": _most_at_once(messages)} if engine == "mr" else {})
