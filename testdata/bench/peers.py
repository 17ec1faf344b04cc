"""The other tools that read HiveQL, as `./dev bench` installs them."""

import subprocess
from pathlib import Path

from timing import ROOT, Command

PURE = ROOT / ".deps/bench/bin"
COMPILED = ROOT / ".deps/bench-compiled/bin"

SQLGLOT_ONE = "import sys, sqlglot; sqlglot.parse(open(sys.argv[1]).read(), read='hive')"
SQLGLOT_MANY = """
import logging, multiprocessing, sys, sqlglot
logging.disable()
def parse(path):
    try:
        sqlglot.parse(open(path, errors="replace").read(), read="hive", error_level=sqlglot.ErrorLevel.IGNORE)
    except Exception:
        pass
with multiprocessing.get_context("fork").Pool() as pool:
    pool.map(parse, sys.argv[1:], chunksize=8)
"""


def versions() -> str:
    lines = [line for home in (PURE, COMPILED) for line in subprocess.check_output([home / "pip", "freeze"]).split()]
    return ", ".join(line.decode().replace("==", " ") for line in lines if line.startswith(b"sq"))


def commands(files: list[Path]) -> dict[str, Command]:
    """Each peer at work on the files, on all cores. sqlglot only parses, and sqlfluff runs one trivial rule."""
    sqlglot = SQLGLOT_ONE if len(files) == 1 else SQLGLOT_MANY
    return {
        "sqlglot": [PURE / "python", "-c", sqlglot, *files],
        "sqlglot, compiled": [COMPILED / "python", "-c", sqlglot, *files],
        "sqruff": [PURE / "sqruff", "lint", "--dialect", "hive", *files],
        "sqlfluff": [PURE / "sqlfluff", "lint", "--dialect", "hive", "--processes", "0", "--rules", "LT12", *files],
    }
