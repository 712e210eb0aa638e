"""What users feel: `swift build` of an app with 100 endpoints, from nothing and after an edit."""

import json
import shutil
import statistics
from collections.abc import Callable
from pathlib import Path

from harness import ROOT, Context, Figure, against_peer, bench_spec, run

RESOURCES = 20
FIRST_BUILDS = 3
EDITS = 5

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


def time_builds(package: Path, scratch: Path, write_spec: Callable[[str], None]) -> tuple[float, float]:
    """The median first build, and the median rebuild after one field of one model is renamed."""
    options: list[str | Path] = ["--package-path", package, "--scratch-path", scratch]
    write_spec("note")
    firsts = []
    for _ in range(FIRST_BUILDS):
        shutil.rmtree(scratch, ignore_errors=True)
        run(["swift", "package", *options, "resolve"])
        firsts.append(run(["swift", "build", *options]).seconds)
    # SwiftPM plans the second build of any package afresh, which is no part of an edit.
    run(["swift", "build", *options])
    rebuilds = []
    for edit in range(EDITS):
        write_spec(f"note{edit}")
        rebuilds.append(run(["swift", "build", *options]).seconds)
    return statistics.median(firsts), statistics.median(rebuilds)


def time_peer(package: Path, scratch: Path) -> tuple[float, float]:
    document = package / "Sources/App/openapi.json"
    saved = document.read_bytes()
    try:
        return time_builds(
            package, scratch, lambda field: edit(document, bench_spec(RESOURCES, "openapi"), '"{}"', field)
        )
    finally:
        document.write_bytes(saved)


def edit(path: Path, text: str, pattern: str, field: str) -> None:
    path.write_text(text.replace(pattern.format("note"), pattern.format(field), 1))


def stripped_size(package: Path, main: str) -> int:
    (package / "Sources/App/main.swift").write_text(main)
    run(["swift", "build", "--configuration", "release", "--package-path", package])
    run(["strip", "-o", package / "stripped", package / ".build/release/App"])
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
    package = context.scratch / "App"
    (package / "Sources/App").mkdir(parents=True)
    (package / "Package.swift").write_text(MANIFEST.format(root=json.dumps(str(ROOT), ensure_ascii=False)))
    (package / "Sources/App/main.swift").write_text("print(Store0Service.self)\n")
    spec = package / "Sources/App/Bench.snow"

    first, rebuild = time_builds(
        package, package / ".build", lambda field: edit(spec, bench_spec(RESOURCES), "{}:", field)
    )
    their_first, their_rebuild = time_peer(context.peer, context.scratch / "peer") if context.peer else (None, None)

    whole = stripped_size(package, calls_to_every_endpoint())
    spec.write_text("")
    runtime = stripped_size(package, "import SnowRuntime\nprint(Communicator())\n")
    return [
        against_peer("first debug build, 100 endpoints, tool and runtime included", first, their_first, "s", 4),
        against_peer("rebuild after changing one field", rebuild, their_rebuild, "s", 10),
        Figure(
            "stripped release size",
            f"100 endpoints add {(whole - runtime) / 1e3:,.0f} kB to {runtime / 1e3:,.0f} kB of runtime",
        ),
    ]
