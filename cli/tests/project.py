"""Runs the program as a user does, in a folder of the test's own."""

import json
import os
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
PROGRAM = os.environ.get("HIVE_ADVISOR", str(ROOT / "build/hive-advisor"))
CLEAN = "SELECT 1;\n"
BROKEN = "SELECT a,, b FROM t;\n"


class ProjectTest(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory())).resolve()

    def example(self, name):
        shutil.copytree(ROOT / "testdata/examples" / name, self.folder, dirs_exist_ok=True)

    def write(self, name, content):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    def run_program(self, *arguments, status=None, stdin="", **options):
        options.setdefault("cwd", self.folder)
        result = subprocess.run(
            [PROGRAM, *arguments], input=stdin, capture_output=True, text=True, check=False, **options
        )
        if status is not None:
            self.assertEqual(result.returncode, status, result.stdout + result.stderr)
        return result

    def report(self, *arguments, **options):
        return json.loads(self.run_program(*arguments, "--format", "json", **options).stdout)

    def rules(self, *arguments, **options):
        return [finding["rule"] for finding in self.report("check", *arguments, **options)["findings"]]

    def assert_trouble(self, arguments, *words, **options):
        errors = self.run_program(*arguments, status=2, **options).stderr
        for word in words:
            self.assertIn(word, errors)
