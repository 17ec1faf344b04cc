"""A folder includes only the folders above it in docs/architecture.md."""

import re
import unittest

from project import ROOT

ORDER = "advisor source script syntax settings catalog logical physical analysis lint rules report api".split()
PLACES = {"advisor": "libadvisor/include", "rules": "rules"}


def includes(folder):
    for path in (ROOT / folder).rglob("*"):
        if path.suffix in (".h", ".cpp") and not path.stem.endswith("_test"):
            yield from ((path, name) for name in re.findall(r'^#include ["<](.+)[">]', path.read_text(), re.MULTILINE))


class Layout(unittest.TestCase):
    def test_includes_point_upwards(self):
        self.assertLessEqual({path.name for path in (ROOT / "libadvisor/src").iterdir()}, set(ORDER))
        for rank, part in enumerate(ORDER):
            for path, name in includes(PLACES.get(part, "libadvisor/src/" + part)):
                self.assertNotIn(name.split("/")[0], ORDER[rank + 1 :], path)

    def test_the_command_uses_only_the_public_api(self):
        for path, name in includes("cli"):
            self.assertNotIn(name.split("/")[0], ORDER[1:], path)

    def test_stage_only_settings_are_not_read_earlier(self):
        header = (ROOT / "libadvisor/src/settings/settings.h").read_text()
        keys = re.findall(r'"[\w.]+"', header.partition("kStageOnlyKeys =")[2].partition(";")[0])
        self.assertIn('"hive.exec.parallel"', keys)
        for part in ("script", "syntax", "catalog", "logical"):
            for path in (ROOT / "libadvisor/src" / part).rglob("*"):
                if path.suffix in (".h", ".cpp"):
                    self.assertEqual([key for key in keys if key in path.read_text()], [], path)

    def test_only_the_parser_sees_antlr(self):
        for path, name in [*includes("libadvisor"), *includes("rules")]:
            if "antlr" in name:
                self.assertIn("syntax", path.parts)

    def test_the_public_api_needs_only_the_standard_library(self):
        for path, name in includes("libadvisor/include"):
            self.assertRegex(name, r"^(advisor/\w+\.h|\w+)$", path)
