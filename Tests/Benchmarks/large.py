"""Debug builds of large APIs, with the tool and the runtime already built, beside another checkout."""

import re
import shlex
import shutil
import statistics
from collections.abc import Callable
from functools import partial
from pathlib import Path

from harness import ROOT, Context, Figure, Run, run, write_app

TURNS = 3


class App:
    """A package whose one target holds nothing but specs."""

    def __init__(self, package: Path, snow: Path) -> None:
        self.package = package
        sources = write_app(package, snow)
        (sources / "main.swift").write_text("")
        self.specs = sources / "Specs"

    def build(self) -> Run:
        return run(["swift", "build", "--package-path", self.package])

    def first_build(self, specs: Path) -> Run:
        """Build an API in a target that had none."""
        shutil.rmtree(self.specs, ignore_errors=True)
        self.specs.mkdir()
        (self.specs / "Empty.snow").write_text("")
        self.build()
        shutil.copytree(specs, self.specs, dirs_exist_ok=True, copy_function=shutil.copy)
        first = self.build()
        # SwiftPM plans the next build afresh, which is no part of an edit.
        self.build()
        return first

    def add_field(self, model: str) -> Run:
        for spec in self.specs.iterdir():
            if found := declaration(model, spec):
                spec.write_text(f"{found.string[: found.end()]}\n    addedField: Int?\n{found.string[found.end() :]}")
        return self.build()


def declaration(model: str, spec: Path) -> re.Match[str] | None:
    return re.search(rf"^model {re.escape(model)} {{", spec.read_text(), re.MULTILINE)


def figure(name: str, turns: list[list[Run]]) -> Figure:
    """`turns` holds a run for each app: this checkout's, then the baseline's."""
    ours, *others = (statistics.median(each.cpu_seconds for each in runs) for runs in zip(*turns, strict=True))
    return Figure(name, f"{ours:.3g} CPU s" + "".join(f", {ours / theirs:.2f} of {theirs:.3g}" for theirs in others))


def measure_api(name: str, specs: Path, apps: list[App], edits: list[str]) -> list[Figure]:
    steps: dict[str, Callable[[App], Run]] = {f"debug build of {name}": lambda app: app.first_build(specs)}
    for model in edits:
        if any(declaration(model, spec) for spec in specs.iterdir()):
            steps[f"rebuild after adding a field to `{model}`"] = partial(App.add_field, model=model)
    # The apps take turns, so that a slow spell of the machine hits all.
    turns = [[[step(app) for app in apps] for step in steps.values()] for _ in range(TURNS)]
    return [figure(title, [turn[index] for turn in turns]) for index, title in enumerate(steps)]


def doubling(app: App, levels: int, specs: Path) -> str:
    """Build models that each hold the next one twice."""
    specs.mkdir()
    models = "".join(f"model M{level} {{ a: M{level + 1}?, b: M{level + 1}? }}\n" for level in range(levels))
    (specs / "Doubling.snow").write_text(f"{models}model M{levels} {{ text: String }}\n")
    build = app.first_build(specs)
    return f"{levels} levels: {build.cpu_seconds:.2g} CPU s, {build.peak_megabytes:.0f} MB"


def measure(context: Context) -> list[Figure]:
    checkouts = [ROOT, *([context.baseline] if context.baseline else [])]
    apps = [App(context.scratch / f"App{index}", snow) for index, snow in enumerate(checkouts)]
    figures: list[Figure] = []
    for index, api in enumerate(context.apis):
        document, *options = shlex.split(api)
        specs = context.scratch / f"api{index}"
        run([context.release / "snow", "import", document, *options, "--output", specs])
        name = ("part of " if options else "") + Path(document).name
        figures += measure_api(name, specs, apps, context.edits)
    builds = [doubling(apps[0], levels, context.scratch / f"levels{levels}") for levels in (12, 120, 1200)]
    return [*figures, Figure("debug build of models that each hold the next twice", "; ".join(builds))]
