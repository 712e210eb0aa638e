"""How long `snow lint`, `snow format` and `snow diff` take, and how that grows with the input."""

from pathlib import Path

from harness import Context, Figure, bench_spec, median_run

LINT_LIMIT_SECONDS = 0.050
GROWTH_LIMIT = 12


def seconds_by_command(snow: Path, folder: Path, resources: int) -> dict[str, float]:
    """The median time of each whole process, with every default rule on."""
    old, new = folder / f"old{resources}.snow", folder / f"new{resources}.snow"
    spec = bench_spec(resources)
    old.write_text(spec)
    new.write_text(spec.replace("    ownerId: Int?\n", "    ownerId: Int?\n    groupId: Int?\n"))
    return {
        "lint": median_run([snow, "lint", old, "--strict"]).seconds,
        "format --check": median_run([snow, "format", old, "--check"]).seconds,
        "diff": median_run([snow, "diff", old, new]).seconds,
    }


def measure(context: Context) -> list[Figure]:
    small = seconds_by_command(context.release / "snow", context.scratch, 200)
    large = seconds_by_command(context.release / "snow", context.scratch, 2000)
    figures: list[Figure] = []
    for command, seconds in small.items():
        growth = large[command] / seconds
        time_name, time = f"snow {command}, 1,000 endpoints", f"{seconds * 1000:.0f} ms"
        growth_name, ratio = f"snow {command}, ten times the input", f"{growth:.1f} times as long"
        if command == "lint":
            figures += [
                Figure(time_name, time, f"under {LINT_LIMIT_SECONDS * 1000:.0f} ms", seconds < LINT_LIMIT_SECONDS),
                Figure(growth_name, ratio, f"at most {GROWTH_LIMIT}", growth <= GROWTH_LIMIT),
            ]
        else:
            figures += [Figure(time_name, time), Figure(growth_name, ratio)]
    return figures
