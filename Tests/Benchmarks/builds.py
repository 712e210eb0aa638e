"""What users feel: `swift build` of an app with 100 endpoints, from nothing and after an edit."""

import shutil
import statistics
import time
from dataclasses import dataclass
from pathlib import Path

from harness import ROOT, Context, Figure, against_peer, bench_spec, products, run, write_app

RESOURCES = 20
FIRST_BUILDS = 3
EDITS = 5


@dataclass(frozen=True)
class App:
    """A package, and the file that describes its API."""

    package: Path
    scratch: Path
    spec: Path
    text: str
    field: str
    """How `text` spells a field, with `{}` for its name."""

    def swift(self, command: str, *arguments: str) -> float:
        return run(
            ["swift", command, "--package-path", self.package, "--scratch-path", self.scratch, *arguments]
        ).seconds

    def first_build(self) -> float:
        self.spec.write_text(self.text)
        shutil.rmtree(self.scratch, ignore_errors=True)
        self.swift("package", "resolve")
        seconds = self.swift("build")
        # SwiftPM plans the second build of any package afresh, which is no part of an edit.
        self.swift("build")
        return seconds

    def rebuild(self, edit: int) -> float:
        """Rename one field of one model."""
        # On Linux, swiftc would skip a file that changed twice within a second, and the rebuild would seem quicker.
        time.sleep(1)
        self.spec.write_text(self.text.replace(self.field.format("note"), self.field.format(f"note{edit}"), 1))
        return self.swift("build")


def time_builds(apps: list[App]) -> list[tuple[float, float]]:
    """Each app's median first build and rebuild. They take turns, so that a slow spell of the machine hits all."""
    firsts = [[app.first_build() for app in apps] for _ in range(FIRST_BUILDS)]
    rebuilds = [[app.rebuild(edit) for app in apps] for edit in range(EDITS)]
    return [
        (statistics.median(turn[index] for turn in firsts), statistics.median(turn[index] for turn in rebuilds))
        for index in range(len(apps))
    ]


def time_beside_peer(apps: list[App], peer: Path, scratch: Path) -> list[tuple[float, float]]:
    """The times of `apps`, and then the peer's."""
    document = peer / "Sources/App/openapi.json"
    saved = document.read_bytes()
    try:
        return time_builds([*apps, App(peer, scratch, document, bench_spec(RESOURCES, "openapi"), '"{}"')])
    finally:
        document.write_bytes(saved)


def snow_app(package: Path, checkout: Path) -> App:
    sources = write_app(package, checkout)
    (sources / "main.swift").write_text("print(Store0Service.self)\n")
    return App(package, package / ".build", sources / "Bench.snow", bench_spec(RESOURCES), "{}:")


def against_baseline(ours: float, theirs: float) -> Figure:
    measured = f"{ours:.3g} s, {ours / theirs:.2f} of {theirs:.3g} s"
    return Figure("the same beside the baseline", measured, "no slower", ours <= theirs)


def stripped_size(package: Path, main: str) -> int:
    (package / "Sources/App/main.swift").write_text(main)
    run(["strip", "-o", package / "stripped", products("release", "--package-path", package) / "App"])
    return (package / "stripped").stat().st_size


def calls_to_every_endpoint() -> str:
    """Without a caller, the optimizer could drop an endpoint."""
    lines = ["import Foundation", "import SnowRuntime", "let url = URL(string: CommandLine.arguments[1])!"]
    for i in range(RESOURCES):
        lines += [
            f"let store{i} = Store{i}Service(baseUrl: url)",
            f"try await store{i}.createItem(body: store{i}.listItems()[0])",
            f"try await store{i}.updateItem(id: 1, body: store{i}.getItem(id: 1))",
            f"try await store{i}.deleteItem(id: 1)",
        ]
    return "\n".join(lines)


def measure(context: Context) -> list[Figure]:
    app = snow_app(context.scratch / "App", ROOT)
    apps = [app, snow_app(context.scratch / "Baseline", context.baseline)] if context.baseline else [app]
    times = time_beside_peer(apps, context.peer, context.scratch / "peer") if context.peer else time_builds(apps)
    first, rebuild = times[0]
    their_first, their_rebuild = times[-1] if context.peer else (None, None)

    whole = stripped_size(app.package, calls_to_every_endpoint())
    app.spec.write_text("")
    runtime = stripped_size(app.package, "import SnowRuntime\nprint(Communicator())\n")
    return [
        against_peer("first debug build, 100 endpoints, tool and runtime included", first, their_first, "s", 4),
        *([against_baseline(first, times[1][0])] if context.baseline else []),
        against_peer("rebuild after changing one field", rebuild, their_rebuild, "s", 10),
        Figure(
            "stripped release size",
            f"100 endpoints add {(whole - runtime) / 1e3:,.0f} kB to {runtime / 1e3:,.0f} kB of runtime",
        ),
    ]
