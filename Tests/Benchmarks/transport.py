"""Generated calls against nginx on loopback: their rate beside URLSession and curl, and memory on large bodies."""

import json
import statistics
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from harness import ROOT, Context, Figure, Run, products, run

CALLS = 9_600
ROUNDS = 5
GIGABYTE = 1_000_000_000
POST = {"id": 7, "userId": 1, "title": "Snow", "body": "A schema-first compiler for HTTP clients."}
EVENT = f"data: {json.dumps(POST, separators=(',', ':'))}\n\n".encode()
PAGES = 1_000


def build_client(scratch: Path) -> Path:
    package = Path(__file__).with_name("TransportClient")
    return products("release", "--package-path", package, "--scratch-path", scratch) / "TransportClient"


@contextmanager
def nginx(tools: Path, folder: Path) -> Iterator[dict[str, str]]:
    """Yield the servers' addresses by name."""
    folder.mkdir()
    command: list[str | Path] = [sys.executable, ROOT / "Tests/Servers/nginx_server.py", tools / "nginx/nginx", folder]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as server:
        assert server.stdout
        yield json.loads(server.stdout.readline())


def curl_rate(url: str, at_once: int) -> float:
    parallel = ["--parallel", "--parallel-immediate", "--parallel-max", str(at_once)] if at_once > 1 else []
    result = run(["curl", "--no-progress-meter", "--fail", *parallel, f"{url}/post/7?[1-{CALLS}]"])
    return result.output.count('"id":7') / result.seconds


def throughput(client: Path, url: str, at_once: int) -> Figure:
    """The three take turns, so that a busy moment of the machine hits them alike."""
    rounds = [
        [float(run([client, url, mode, str(CALLS), str(at_once)]).output) for mode in ("snow", "urlsession")]
        + [curl_rate(url, at_once)]
        for _ in range(ROUNDS)
    ]
    snow, session, curl = map(statistics.median, zip(*rounds, strict=True))
    return Figure(
        f"generated calls a second, {at_once} at a time",
        f"{snow:,.0f}: {snow / session:.1f} x URLSession ({session:,.0f}), {snow / curl:.2f} x curl ({curl:,.0f})",
        "2 x URLSession",
        snow >= 2 * session,
    )


def added_memory(name: str, small: Run, large: Run, was_whole: bool) -> Figure:
    if not was_whole:
        sys.exit(f"{name}: the body did not arrive whole")
    added = large.peak_megabytes - small.peak_megabytes
    return Figure(
        f"peak memory added by {name}", f"{added:.1f} MB (in {large.seconds:.1f} s)", "under 50 MB", added < 50
    )


def memory(client: Path, urls: dict[str, str], folder: Path) -> list[Figure]:
    """Each is the peak with a large body, less the peak of the same call with a tiny one."""
    files = folder / "files"
    (files / "small").write_bytes(EVENT)
    with (files / "large").open("wb") as large:
        large.truncate(GIGABYTE)
    with (files / "flood").open("wb") as flood:
        flood.writelines(EVENT * 10_000 for _ in range(300))
    for number in range(1, PAGES + 1):
        following = f"page{number + 1}" if number < PAGES else None
        (files / f"page{number}").write_text(json.dumps({"posts": [POST] * 1000, "next": following}))

    def pair(url: str, mode: str, small: str | Path, large: str | Path) -> tuple[Run, Run]:
        command: list[str | Path] = ["env", f"CURL_CA_BUNDLE={folder / 'ca.pem'}", client, url, mode]
        return run([*command, small]), run([*command, large])

    figures = []
    for protocol, url in (("HTTP/1.1", urls["plain"]), ("HTTP/2 over TLS", urls["good"])):
        runs = pair(url, "download", "small", "large")
        figures.append(added_memory(f"a 1 GB download, {protocol}", *runs, int(runs[1].output) == GIGABYTE))
        runs = pair(url, "events", "small", "flood")
        figures.append(
            added_memory(f"a slow reader of a 280 MB stream, {protocol}", *runs, int(runs[1].output) == 1500)
        )
        runs = pair(url, "upload", files / "small", files / "large")
        was_whole = (files / "uploaded").stat().st_size > GIGABYTE
        figures.append(added_memory(f"a 1 GB multipart upload, {protocol}", *runs, was_whole))
    runs = pair(urls["plain"], "pages", f"page{PAGES}", "page1")
    figures.append(added_memory("a walk through 1,000 pages of 1,000 items", *runs, int(runs[1].output) == 1_000_000))
    for file in files.iterdir():
        file.unlink()
    return figures


def measure(context: Context) -> list[Figure]:
    client = build_client(context.scratch / "build")
    folder = context.scratch / "nginx"
    with nginx(context.tools, folder) as urls:
        return [throughput(client, urls["plain"], at_once) for at_once in (1, 32)] + memory(client, urls, folder)
