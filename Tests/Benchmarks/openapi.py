"""From an OpenAPI document to Swift: `snow import`, then `snow generate`."""

import shutil
import statistics

from harness import Context, Figure, run


def measure(context: Context) -> list[Figure]:
    if context.openapi is None:
        return [Figure("import an OpenAPI document and generate its Swift", "skipped: no document was given")]
    snow = context.release / "snow"
    specs, swift = context.scratch / "specs", context.scratch / "swift"
    times, peaks = [], []
    for _ in range(9):
        for folder in (specs, swift):
            shutil.rmtree(folder, ignore_errors=True)
        imported = run([snow, "import", context.openapi, "--output", specs])
        generated = run([snow, "generate", specs, "--output", swift])
        times.append(imported.seconds + generated.seconds)
        peaks.append(max(imported.peak_megabytes, generated.peak_megabytes))
    seconds, megabytes = statistics.median(times), max(peaks)
    work = f"import {context.openapi.name} and generate its Swift"
    return [
        Figure(f"{work}, time", f"{seconds:.2f} s", "under 1 s", seconds < 1),
        Figure(f"{work}, peak memory", f"{megabytes:.0f} MB", "under 200 MB", megabytes < 200),
        Figure(f"{work}, warnings", str(imported.output.count(": warning: "))),
    ]
