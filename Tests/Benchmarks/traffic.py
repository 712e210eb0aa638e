"""`snow verify` and `snow infer` on a large HAR file."""

import base64
import json
import subprocess
import sys
from pathlib import Path

from harness import Context, Figure, Run, median_of, median_run, run

REPLY_SCRIPT = Path(__file__).with_name("bench-reply")


def entry(number: int, reply: str) -> str:
    """Every fifth body is in base64, as some proxies save them."""
    content = {"mimeType": "application/json", "size": len(reply), "text": reply}
    if number % 5 == 0:
        content |= {"encoding": "base64", "text": base64.b64encode(reply.encode()).decode()}
    headers = [{"name": f"x-header-{index}", "value": f"value {number} of header {index}"} for index in range(15)]
    request = {"method": "GET", "url": "https://api.example.com/issues", "headers": headers}
    return json.dumps({"request": request, "response": {"status": 200, "headers": headers, "content": content}}, indent=2)


def write_har(path: Path, megabytes: int) -> int:
    """Write replies of 1, 5 and 30 issues in turn, and return their number."""
    replies = [subprocess.check_output([sys.executable, REPLY_SCRIPT, "json", size], text=True) for size in ("1", "5", "30")]
    count = 0
    with path.open("w") as file:
        file.write('{"log": {"version": "1.2", "entries": [')
        while file.tell() < megabytes * 1e6:
            file.write("," * (count > 0) + entry(count, replies[count % 3]))
            count += 1
        file.write("]}}")
    return count


def measure(context: Context) -> list[Figure]:
    snow, spec, har = context.release / "snow", context.scratch / "Hub.snow", context.scratch / "traffic.har"
    spec.write_bytes(subprocess.check_output([sys.executable, REPLY_SCRIPT, "snow"]))

    tenth = context.scratch / "tenth.har"
    counts = {tenth: write_har(tenth, 10), har: write_har(har, 100)}

    def verify(file: Path) -> Run:
        result = run([snow, "verify", spec, file])
        if f"{counts[file]} of {counts[file]} calls" not in result.output.replace(",", ""):
            sys.exit(f"not every call was verified:\n{result.output}")
        return result

    # The sizes take turns, so that a slow spell hits both.
    rounds = [(verify(tenth), verify(har)) for _ in range(9)]
    small, large = (median_of(list(runs)) for runs in zip(*rounds, strict=True))
    inferred = median_run([snow, "infer", har], times=3)
    ratio = large.seconds / small.seconds
    return [
        Figure(
            f"verify a HAR file of 100 MB ({counts[har]:,} calls)",
            f"{large.seconds:.2f} s and {large.peak_megabytes:.0f} MB",
            "under 3 s and 600 MB",
            large.seconds < 3 and large.peak_megabytes < 600,
        ),
        Figure(
            "verify a tenth of it",
            f"{small.seconds:.3f} s, 1/{ratio:.1f}, and {small.peak_megabytes:.0f} MB",
            "about a tenth",
            8 <= ratio <= 12,
        ),
        Figure("infer from the 100 MB", f"{inferred.seconds:.2f} s and {inferred.peak_megabytes:.0f} MB"),
    ]
