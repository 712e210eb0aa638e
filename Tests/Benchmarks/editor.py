"""How long `snow lsp` takes from an edit to fresh diagnostics, as a client on its pipes sees it."""

import json
import statistics
import subprocess
import sys
import time
from pathlib import Path
from typing import Any

from harness import Context, Figure, bench_spec

EDITS = 40
TARGET_MILLISECONDS = 50


class Server:
    def __init__(self, snow: Path) -> None:
        self.process = subprocess.Popen([snow, "lsp"], stdin=subprocess.PIPE, stdout=subprocess.PIPE)

    def send(self, method: str, params: dict[str, Any], **fields: int) -> None:
        assert self.process.stdin
        body = json.dumps({"jsonrpc": "2.0", "method": method, "params": params, **fields}).encode()
        self.process.stdin.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
        self.process.stdin.flush()

    def receive(self) -> dict[str, Any]:
        assert self.process.stdout
        length = int(self.process.stdout.readline().partition(b":")[2])
        self.process.stdout.readline()
        message: dict[str, Any] = json.loads(self.process.stdout.read(length))
        return message


def edit_times(snow: Path, spec: Path) -> list[float]:
    """Milliseconds for each edit of a type halfway down the file. Odd edits break it, and even ones mend it."""
    text = spec.read_text()
    lines = text.splitlines()
    line = lines.index("    id: Int", len(lines) // 2)
    end = len(lines[line])
    server = Server(snow)
    server.send("initialize", {"capabilities": {}}, id=1)
    server.receive()
    server.send("textDocument/didOpen", {"textDocument": {"uri": spec.as_uri(), "version": 0, "text": text}})
    server.receive()
    times = []
    for version in range(1, EDITS + 1):
        breaks = version % 2 == 1
        span = {"start": {"line": line, "character": end}, "end": {"line": line, "character": end + (not breaks)}}
        document = {"uri": spec.as_uri(), "version": version}
        changes = [{"range": span, "text": "x" if breaks else ""}]
        start = time.perf_counter()
        server.send("textDocument/didChange", {"textDocument": document, "contentChanges": changes})
        published = server.receive()["params"]
        times.append((time.perf_counter() - start) * 1000)
        errors = [each for each in published["diagnostics"] if each["severity"] == 1]
        if published["version"] != version or len(errors) != breaks:
            sys.exit(f"edit {version} gave stale or wrong diagnostics: {published}")
    server.process.communicate()
    return times


def measure(context: Context) -> list[Figure]:
    spec = context.scratch / "bench.snow"
    spec.write_text(bench_spec(200))
    times = edit_times(context.release / "snow", spec)
    figures = []
    # The lint rules run only on specs without errors, so the two kinds of edit differ.
    for outcome, sample in ("makes an error", times[0::2]), ("leaves no error", times[1::2]):
        median = statistics.median(sample)
        figures.append(
            Figure(
                f"diagnostics after an edit that {outcome}, 1,000 endpoints in one file",
                f"{median:.1f} ms (slowest of {len(sample)}: {max(sample):.1f} ms)",
                f"under {TARGET_MILLISECONDS} ms",
                median < TARGET_MILLISECONDS,
            )
        )
    return figures
