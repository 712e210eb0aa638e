"""What every benchmark module shares: the built tools, timed runs and reported figures."""

import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]

MANIFEST = """// swift-tools-version: 6.2
import PackageDescription
let package = Package(
    name: "App", platforms: [.macOS(.v11)], dependencies: [.package(name: "Snow", path: {root})],
    targets: [
        .executableTarget(
            name: "App", dependencies: [.product(name: "SnowRuntime", package: "Snow")],
            plugins: [.plugin(name: "SnowPlugin", package: "Snow")])
    ])
"""


@dataclass(frozen=True)
class Context:
    """Where a benchmark finds things."""

    release: Path
    """The folder with the release builds of `snow` and `snow-generate`."""
    debug: Path
    """The folder with their debug builds."""
    scratch: Path
    """An empty folder for this module alone."""
    tools: Path
    """What `Tests/install-tools` installed."""
    peer: Path | None
    """A package that uses swift-openapi-generator."""
    openapi: Path | None
    """A large OpenAPI document."""
    baseline: Path | None
    """Another checkout of Snow."""
    apis: list[str]
    """For each large API, the arguments of `snow import`."""
    edits: list[str]
    """Models of those APIs to add a field to."""


@dataclass(frozen=True)
class Figure:
    """One row of the report."""

    name: str
    measured: str
    target: str = ""
    met: bool | None = None


@dataclass(frozen=True)
class Run:
    seconds: float
    cpu_seconds: float
    """With those of its child processes."""
    peak_megabytes: float
    output: str


def against_peer(name: str, ours: float, theirs: float | None, unit: str, factor: int) -> Figure:
    """A cost that should be `factor` times lower than swift-openapi-generator's, if that was measured."""

    def show(value: float) -> str:
        return f"{value:.3g} {unit}" if unit else f"{value:,.0f}"

    target = f"1/{factor} of the peer"
    if theirs is None:
        return Figure(name, show(ours), target)
    return Figure(name, f"{show(ours)}, 1/{theirs / ours:.1f} of {show(theirs)}", target, ours * factor <= theirs)


def write_app(package: Path, snow: Path) -> Path:
    """Start a package with the executable `App`, which uses the checkout `snow`. Return the folder of its sources."""
    sources = package / "Sources/App"
    sources.mkdir(parents=True)
    (package / "Package.swift").write_text(MANIFEST.format(root=json.dumps(str(snow), ensure_ascii=False)))
    return sources


def products(configuration: str, *package: str | Path) -> Path:
    """Build the package that these options of `swift build` name, and return the folder of its products."""
    command = ["swift", "build", "--configuration", configuration, *package]
    run(command)
    return Path(subprocess.check_output([*command, "--show-bin-path"], text=True).strip())


def run(command: Sequence[str | Path], cwd: Path | None = None, status: int = 0) -> Run:
    """Run `command` once, and stop the benchmark unless it exits with `status`."""
    with tempfile.TemporaryFile("w+", errors="replace") as log:
        start = time.perf_counter()
        process = subprocess.Popen(command, cwd=cwd, stdout=log, stderr=subprocess.STDOUT)
        _, ending, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - start
        process.returncode = os.waitstatus_to_exitcode(ending)
        log.seek(0)
        output = log.read()
    if process.returncode != status:
        sys.exit(f"{' '.join(map(str, command))} failed:\n{output}")
    bytes_per_unit = 1 if sys.platform == "darwin" else 1024
    return Run(seconds, usage.ru_utime + usage.ru_stime, usage.ru_maxrss * bytes_per_unit / 1e6, output)


def median_run(command: Sequence[str | Path], times: int = 9, cwd: Path | None = None) -> Run:
    return median_of([run(command, cwd) for _ in range(times)])


def median_of(runs: list[Run]) -> Run:
    """The median times and the highest peak memory."""
    seconds = statistics.median(each.seconds for each in runs)
    cpu_seconds = statistics.median(each.cpu_seconds for each in runs)
    return Run(seconds, cpu_seconds, max(each.peak_megabytes for each in runs), runs[-1].output)


def bench_spec(resources: int, language: str = "snow") -> str:
    """The benchmark API, with five endpoints for each resource."""
    script = Path(__file__).with_name("bench-spec")
    return subprocess.check_output([sys.executable, script, str(resources), language], text=True)
