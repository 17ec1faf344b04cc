"""Reads the settings of Hive 0.9, which the oracle cannot run, from its HiveConf.java."""

import math
import re
from pathlib import Path

ENTRY = re.compile(r'^ +\w+\s*\(\s*"([^"]+)",\s*(?://[^\n]*\s*)?(.*?)\)\s*[,;]', re.MULTILINE | re.DOTALL)


def _type_and_default(java: str) -> tuple[str, str]:
    if java in ("true", "false"):
        return "boolean", java
    if java.startswith("(float)"):
        return "float", str(float(java.removeprefix("(float)")))
    if re.fullmatch(r"(\(long\))?[-\d\s*()L]+", java):
        product = math.prod(int(factor) for factor in re.findall(r"-?\d+", java))
        return "long" if "long" in java or "L" in java else "int", str(product)
    java = re.sub(r'System\.getProperty\("(.*?)"\)', r'"${system:\1}"', java)
    java = re.sub(r'System\.getenv\("(.*?)"\)', r'"${env:\1}"', java)
    return "string", "".join(re.findall(r'"([^"]*)"', java))


def read(hive_conf: Path) -> str:
    """The same table as `Inventory.settings` prints."""
    declarations = hive_conf.read_text().partition("enum ConfVars")[2].partition("public final String varname")[0]
    rows = {key: _type_and_default(default.strip()) for key, default in ENTRY.findall(declarations)}
    return "".join(f"{key}\t{kind}\t{default}\t\n" for key, (kind, default) in sorted(rows.items()))
