"""The installed library serves the example host, which the manual quotes."""

import subprocess
from pathlib import Path

from project import PROGRAM, ROOT, ProjectTest

HOST = ROOT / "testdata/examples/host"


class Library(ProjectTest):
    def test_find_package_after_install(self):
        for arguments in [
            ["--install", Path(PROGRAM).parent, "--prefix", "prefix", "--component", "library"],
            ["-S", HOST, "-B", "host", "-G", "Ninja", f"-DCMAKE_PREFIX_PATH={self.folder}/prefix"],
            ["--build", "host"],
        ]:
            subprocess.run(["cmake", *arguments], cwd=self.folder, check=True, stdout=subprocess.DEVNULL)
        self.assertIn("3: unresolved-column", subprocess.check_output(self.folder / "host/host", text=True))

    def test_the_manual_quotes_the_host_as_it_is(self):
        self.assertIn((HOST / "main.cpp").read_text(), (ROOT / "docs/library.md").read_text())
