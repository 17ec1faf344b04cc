"""Types into the language server, and times each keystroke until its diagnostics arrive."""

import json
import re
import subprocess
import time
from pathlib import Path

from timing import PROGRAM

TYPED = " AND r.total > 17"


class Editor:
    def __init__(self, path: Path) -> None:
        self.uri = path.as_uri()
        self.version = 0
        self.server = subprocess.Popen([PROGRAM, "lsp"], stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        lines = path.read_text().splitlines()
        self.ends = [(number, len(line) - 1) for number, line in enumerate(lines) if line.startswith("WHERE r.")]
        self._exchange({"id": 1, "method": "initialize", "params": {}})
        document = {"uri": self.uri, "version": 0, "text": path.read_text()}
        self._exchange({"method": "textDocument/didOpen", "params": {"textDocument": document}})

    def _exchange(self, message: dict[str, object]) -> None:
        assert self.server.stdin and self.server.stdout
        body = json.dumps(message).encode()
        self.server.stdin.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
        self.server.stdin.flush()
        length = int(self.server.stdout.readline().split()[1])
        self.server.stdout.read(len("\r\n") + length)

    def keystroke(self) -> float:
        """Types the next character of a condition, or deletes the whole of it and moves to the next statement."""
        turn, typed = divmod(self.version, len(TYPED) + 1)
        line, start = self.ends[turn % len(self.ends)]
        self.version += 1
        text = TYPED[typed : typed + 1]
        first, last = start + (typed if text else 0), start + typed
        place = {"start": {"line": line, "character": first}, "end": {"line": line, "character": last}}
        document = {"uri": self.uri, "version": self.version}
        change = {"textDocument": document, "contentChanges": [{"range": place, "text": text}]}
        began = time.perf_counter()
        self._exchange({"method": "textDocument/didChange", "params": change})
        return time.perf_counter() - began

    def megabytes(self) -> float:
        return int(re.findall(r"VmRSS:\s*(\d+)", Path(f"/proc/{self.server.pid}/status").read_text())[0]) / 1024

    def close(self) -> None:
        self.server.communicate()
