"""`snow sync` of edited specs with a document that has changed all over."""

import itertools
import re
import shutil
import statistics

from harness import Context, Figure, run


def revised(document: str) -> str:
    """Makes every 25th plain string a Boolean, and renames every 25th key that ends in `_id`."""
    turns = itertools.cycle(range(25))
    for pattern, word in ((r'(?<=type: )string$|(?<="type": ")string(?="$)', "boolean"), (r'(?<=\w)_id(?="?: ?\{?$)', "_key")):
        pieces = re.split(f"({pattern})", document, flags=re.MULTILINE)
        pieces[1::2] = [word if next(turns) == 0 else piece for piece in pieces[1::2]]
        document = "".join(pieces)
    return document


def measure(context: Context) -> list[Figure]:
    if context.openapi is None:
        return [Figure("sync with an OpenAPI document", "skipped: no document was given")]
    snow = context.release / "snow"
    document, start, specs = (context.scratch / name for name in (context.openapi.name, "start", "specs"))
    shutil.copyfile(context.openapi, document)
    run([snow, "sync", document, "--output", start])
    files = sorted(start.glob("*.snow"))
    # The team has renamed every tenth model.
    models = set(re.findall(r"^model (\w+)", "".join(file.read_text() for file in files), re.MULTILINE)[::10])
    for file in files:
        file.write_text(re.sub(r'(?<![."\w])\w+', lambda word: word[0] + "Own" * (word[0] in models), file.read_text()))
    document.write_text(revised(document.read_text()))

    runs = []
    for _ in range(5):
        shutil.rmtree(specs, ignore_errors=True)
        shutil.copytree(start, specs)
        runs.append(run([snow, "sync", specs]))
    seconds, megabytes = statistics.median(each.seconds for each in runs), max(each.peak_megabytes for each in runs)
    idle = statistics.median(run([snow, "sync", specs, "--check"]).seconds for _ in range(5))
    work = f"sync with {document.name}"
    return [
        Figure(f"{work}, time", f"{seconds:.2f} s; {runs[0].output.splitlines()[-1]}", "under 3 s", seconds < 3),
        Figure(f"{work}, peak memory", f"{megabytes:.0f} MB", "under 300 MB", megabytes < 300),
        Figure(f"{work}, when it has not changed", f"{idle:.2f} s"),
    ]
