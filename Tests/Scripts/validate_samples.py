"""Usage: validate_samples.py EXPORT

Each line of input is the name of a schema of the export, a space, and JSON. Print what jsonschema finds wrong, and then
the number of lines.
"""

import json
import sys
from pathlib import Path

from jsonschema import Draft202012Validator  # type: ignore[import-untyped]


def main() -> None:
    document = json.loads(Path(sys.argv[1]).read_bytes())
    validator = Draft202012Validator(document, format_checker=Draft202012Validator.FORMAT_CHECKER)
    lines = sys.stdin.read().splitlines()
    for name, text in (line.split(" ", 1) for line in lines):
        for error in validator.evolve(schema={"$ref": f"#/components/schemas/{name}"}).iter_errors(json.loads(text)):
            print(name, error.json_path, error.message[:200])
    print(len(lines))


if __name__ == "__main__":
    main()
