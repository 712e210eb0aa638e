"""Generating Swift, and refusing hostile specs: time, memory and lines."""

import shutil
import statistics
from collections.abc import Callable
from pathlib import Path

from harness import Context, Figure, Run, against_peer, bench_spec, median_of, run

# The number of files that the plugin asks for at these sizes.
SHARDS = "64"
TURNS = 7

HOSTILE: dict[str, tuple[int, int, Callable[[int], str]]] = {
    "chained models": (30_000, 0, lambda n: "".join(f"model M{i} {{ next: M{(i + 1) % n}? }}\n" for i in range(n))),
    "chained aliases": (
        100_000,
        0,
        lambda n: "".join(f"alias A{i} = A{i + 1}\n" for i in range(n)) + f"alias A{n} = Int",
    ),
    "misspelt names": (100_000, 1, lambda n: "".join(f"model Item{i} {{ next: Itme{i}? }}\n" for i in range(n))),
}


def fresh_runs(command: list[str | Path], output: Path, times: int, status: int = 0) -> Run:
    """Each run starts with no output, so that it has every file to write."""
    runs = []
    for _ in range(times):
        shutil.rmtree(output, ignore_errors=True)
        output.mkdir()
        runs.append(run(command, status=status))
    return median_of(runs)


def count_lines(folder: Path) -> int:
    return sum(file.read_bytes().count(b"\n") for file in folder.glob("*.swift"))


def measure(context: Context) -> list[Figure]:
    output = context.scratch / "output"

    def snow(tools: Path, text: str, times: int = 9, status: int = 0) -> Run:
        spec = context.scratch / "Bench.snow"
        spec.write_text(text)
        return fresh_runs([tools / "snow-generate", output, SHARDS, spec], output, times, status)

    def peer(configuration: str, resources: int) -> Run | None:
        tools = sorted(context.peer.glob(f".build/{configuration}/swift-openapi-generator*")) if context.peer else []
        if not (tool := next((tool for tool in tools if tool.is_file()), None)):
            return None
        document = context.scratch / "openapi.json"
        document.write_text(bench_spec(resources, "openapi"))
        modes = ["--mode", "types", "--mode", "client"]
        return fresh_runs([tool, "generate", document, *modes, "--output-directory", output], output, 1)

    figures = []
    for configuration, tools, factor in (("release", context.release, 100), ("debug", context.debug, 25)):
        # They take turns, so that a slow spell of the machine hits both.
        turns = [(peer(configuration, 200), snow(tools, bench_spec(200))) for _ in range(TURNS)]
        ours = statistics.median(own.seconds for _, own in turns)
        theirs = [other.seconds for other, _ in turns if other]
        name = f"generate 1,000 endpoints, {configuration} tool"
        figures.append(against_peer(name, ours, statistics.median(theirs) if theirs else None, "s", factor))
    figures.append(
        Figure(
            "generated lines, 1,000 endpoints", f"{count_lines(output):,}", "under 25,000", count_lines(output) < 25_000
        )
    )

    their_lines = count_lines(output) if peer("release", 20) else None
    spec = context.scratch / "Bench.snow"
    spec.write_text(bench_spec(20))
    fresh_runs([context.release / "snow-generate", output, "16", spec], output, 1)
    figures.append(against_peer("generated lines, 100 endpoints", count_lines(output), their_lines, "", 8))

    small, large = snow(context.release, bench_spec(200)), snow(context.release, bench_spec(2_000))
    growth = large.seconds / small.seconds
    figures.append(
        Figure(
            "generate 10,000 endpoints, release tool",
            f"{large.seconds:.3g} s, {growth:.1f} times 1,000; {large.peak_megabytes:.0f} MB",
            "at most 12 times; under 150 MB",
            growth <= 12 and large.peak_megabytes < 150,
        )
    )

    for name, (count, status, make) in HOSTILE.items():
        tenth, whole = (snow(context.debug, make(n), 1, status) for n in (count // 10, count))
        measured = (
            f"{whole.seconds:.2g} s and {whole.peak_megabytes:.0f} MB; "
            f"a tenth of them, {tenth.seconds:.2g} s and {tenth.peak_megabytes:.0f} MB"
        )
        figures.append(Figure(f"{count:,} {name}, debug tool", measured))
    return figures
