"""Debug builds of large APIs, with the tool and the runtime already built, beside another checkout."""

import re
import shlex
import shutil
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from harness import ROOT, Context, Figure, Run, run, write_app


class App:
    """A package whose one target holds nothing but specs."""

    def __init__(self, package: Path, snow: Path) -> None:
        self.package = package
        sources = write_app(package, snow)
        (sources / "main.swift").write_text("")
        self.specs = sources / "Specs"

    def build(self) -> Run:
        return run(["swift", "build", "--package-path", self.package])

    def add_api(self, specs: Path) -> None:
        """Leave the app with nothing to build but this API."""
        shutil.rmtree(self.specs, ignore_errors=True)
        self.specs.mkdir()
        (self.specs / "Empty.snow").write_text("")
        self.build()
        shutil.copytree(specs, self.specs, dirs_exist_ok=True)

    def add_field(self, model: str) -> None:
        # SwiftPM plans the build after new files afresh, which is no part of an edit.
        self.build()
        for spec in self.specs.iterdir():
            if found := declaration(model, spec):
                spec.write_text(f"{found.string[: found.end()]}\n    addedField: Int?\n{found.string[found.end() :]}")


def declaration(model: str, spec: Path) -> re.Match[str] | None:
    return re.search(rf"^model {re.escape(model)} {{", spec.read_text(), re.MULTILINE)


def build_together(name: str, apps: list[App]) -> Figure:
    """These builds last longer than a slow spell of the machine, so taking turns would not be fair to both."""
    with ThreadPoolExecutor(len(apps)) as pool:
        ours, *others = (build.cpu_seconds for build in pool.map(App.build, apps))
    return Figure(name, f"{ours:.3g} CPU s" + "".join(f", {ours / theirs:.2f} of {theirs:.3g}" for theirs in others))


def measure_api(name: str, specs: Path, apps: list[App], edits: list[str]) -> list[Figure]:
    for app in apps:
        app.add_api(specs)
    figures = [build_together(f"debug build of {name}", apps)]
    for model in edits:
        if any(declaration(model, spec) for spec in specs.iterdir()):
            for app in apps:
                app.add_field(model)
            figures.append(build_together(f"rebuild after adding a field to `{model}`", apps))
    return figures


def doubling(app: App, levels: int, specs: Path) -> str:
    """Build models that each hold the next one twice."""
    specs.mkdir()
    models = "".join(f"model M{level} {{ a: M{level + 1}?, b: M{level + 1}? }}\n" for level in range(levels))
    (specs / "Doubling.snow").write_text(f"{models}model M{levels} {{ text: String }}\n")
    app.add_api(specs)
    build = app.build()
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
    builds = [doubling(apps[0], levels, context.scratch / f"levels{levels}") for levels in (12, 120)]
    return [*figures, Figure("debug build of models that each hold the next twice", "; ".join(builds))]
