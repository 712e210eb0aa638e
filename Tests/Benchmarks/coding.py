"""Decoding and encoding through a generated service, beside hand-written Codable and beside another checkout."""

import json
import shutil
import statistics
import subprocess
import sys
from pathlib import Path

from harness import ROOT, Context, Figure, products, run, write_app

TURNS = 5
CASES = 600
SHAPES = f"""
enum Many {{ {", ".join(f"case{number}" for number in range(CASES))} }}

service Shapes {{
    GET /any
    func any() -> JSON

    GET /cases
    func cases() -> [Many]
}}
"""


def bench_reply(output: Path, *arguments: str) -> Path:
    """The text never enters this process, since a child's peak memory starts from that of its parent."""
    with output.open("w") as file:
        subprocess.run([sys.executable, Path(__file__).with_name("bench-reply"), *arguments], stdout=file, check=True)
    return output


def write_client(package: Path, snow: Path) -> Path:
    sources = write_app(package, snow)
    shutil.copytree(Path(__file__).with_name("CodingClient"), sources, dirs_exist_ok=True)
    bench_reply(sources / "Hub.snow", "snow")
    (sources / "Shapes.snow").write_text(SHAPES)
    return package


def medians(clients: list[Path], works: list[str], reply: Path, rounds: int) -> list[dict[str, float]]:
    """Each client's milliseconds for each work. The clients take turns, so that a slow spell hits all."""
    turns = [
        [json.loads(run([client, ",".join(works), reply, str(rounds)]).output) for client in clients]
        for _ in range(TURNS)
    ]
    return [
        {work: 1000 * statistics.median(turn[index][work] for turn in turns) for work in works}
        for index in range(len(clients))
    ]


def beside_baseline(work: str, times: list[dict[str, float]]) -> str:
    return f"{times[0][work]:.3g} ms" + "".join(f"; baseline {other[work]:.3g} ms" for other in times[1:])


def beside_hand_written(work: str, times: list[dict[str, float]], factor: float) -> Figure:
    ours, theirs = times[0][work], times[0][f"{work} by hand"]
    measured = f"{theirs / ours:.1f} x hand-written ({theirs:.3g} ms): {beside_baseline(work, times)}"
    return Figure(f"{work} 100 issues (204 kB)", measured, f"{factor:g} x", theirs >= ours * factor)


def in_debug(work: str, times: list[dict[str, float]]) -> Figure:
    met = times[0][work] <= times[1][work] if times[1:] else None
    return Figure(f"{work} them in a debug build", beside_baseline(work, times), "no slower than the baseline", met)


def peak_memory(client: Path, reply: Path) -> Figure:
    ours, theirs = (run([client, work, reply, "1"]).peak_megabytes for work in ("decode", "decode by hand"))
    measured = f"{ours:.0f} MB; hand-written {theirs:.0f} MB"
    return Figure("peak memory for a 20 MB reply", measured, "no more", ours <= theirs)


def measure(context: Context) -> list[Figure]:
    def reply(name: str, text: str) -> Path:
        (context.scratch / name).write_text(text)
        return context.scratch / name

    checkouts = [ROOT, *([context.baseline] if context.baseline else [])]
    packages = [write_client(context.scratch / f"App{index}", snow) for index, snow in enumerate(checkouts)]
    release, debug = (
        [products(configuration, "--package-path", package) / "App" for package in packages]
        for configuration in ("release", "debug")
    )
    page = bench_reply(context.scratch / "page", "json", "100")
    works = ["decode", "decode by hand", "encode", "encode by hand", "decode with JSONDecoder", "compare"]
    times, debug_times = medians(release, works, page, 41), medians(debug, ["decode", "encode"], page, 11)
    deep = medians(release, ["any"], reply("deep", "[" * 500 + ",".join(["1.5"] * 500) + "]" * 500), 1)
    cases = medians(release, ["cases"], reply("cases", json.dumps([f"case{n % CASES}" for n in range(100_000)])), 1)
    large = bench_reply(context.scratch / "large", "json", "9800")
    return [
        beside_hand_written("decode", times, 2),
        beside_hand_written("encode", times, 1.5),
        peak_memory(release[0], large),
        in_debug("decode", debug_times),
        in_debug("encode", debug_times),
        Figure("decode them with a plain `JSONDecoder`", beside_baseline("decode with JSONDecoder", times)),
        Figure("compare two equal copies of them", beside_baseline("compare", times)),
        Figure("decode 500 numbers, 500 levels deep, as `JSON`", beside_baseline("any", deep)),
        Figure(f"decode 100,000 values of an open enum of {CASES} cases", beside_baseline("cases", cases)),
    ]
