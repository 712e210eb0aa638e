"""Usage: examples.py DOCUMENT OUTPUT

Print the valid JSON examples of an OpenAPI 3 document, one a line. Write to OUTPUT the document with a schema
`Example<n>` for each, whose one property, `value`, has the example's schema.
"""

import json
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any
from urllib.parse import quote

from openapi_schema_validator import OAS30Validator, OAS31Validator
from ruamel.yaml import YAML


def load(path: Path) -> Any:
    if path.suffix == ".json":
        return json.loads(path.read_bytes())
    yaml = YAML(typ="safe", pure=True)
    yaml.constructor.add_constructor("tag:yaml.org,2002:timestamp", lambda _, node: node.value)
    return json.loads(json.dumps(yaml.load(path)))


def follow(document: Any, node: Any) -> Any:
    while isinstance(node, dict) and str(node.get("$ref")).startswith("#/"):
        steps = node["$ref"].split("/")[1:]
        node = document
        for step in steps:
            node = node[step.replace("~1", "/").replace("~0", "~")]
    return node


def stated(document: Any, node: dict[str, Any]) -> list[Any]:
    listed = node.get("examples", [])
    if isinstance(listed, dict):
        entries = (follow(document, entry) for entry in listed.values())
        listed = [entry["value"] for entry in entries if isinstance(entry, dict) and "value" in entry]
    return [*listed, node["example"]] if "example" in node else listed


def assembled(document: Any, schema: Any, depth: int = 0) -> Any:
    """An example made of those of the schema's parts, as documentation sites show it."""
    schema = follow(document, schema)
    if depth > 3 or not isinstance(schema, dict):
        return None
    if values := stated(document, schema) or schema.get("enum"):
        return values[0]
    if "items" in schema:
        item = assembled(document, schema["items"], depth + 1)
        return None if item is None else [item]
    parts = {key: assembled(document, part, depth + 1) for key, part in schema.get("properties", {}).items()}
    return {key: value for key, value in parts.items() if value is not None} or None


def candidates(document: Any, node: Any, pointer: str) -> Iterator[tuple[str, Any]]:
    """Each example, with the pointer to its schema."""
    for key, child in node.items() if isinstance(node, dict) else []:
        place = f"{pointer}/{quote(key.replace('~', '~0').replace('/', '~1'))}"
        if pointer == "#/components/schemas":
            yield from ((place, value) for value in stated(document, child) or [assembled(document, child)])
        elif pointer.endswith("/content") and key.endswith("json") and "schema" in child:
            yield from ((f"{place}/schema", value) for value in stated(document, child))
        else:
            yield from candidates(document, child, place)


def main() -> None:
    document = load(Path(sys.argv[1]))
    kind: Any = OAS30Validator if document["openapi"].startswith("3.0") else OAS31Validator
    validator = kind(document, format_checker=kind.FORMAT_CHECKER)
    examples = [
        (pointer, value)
        for pointer, value in candidates(document, document, "#")
        if value is not None and validator.evolve(schema={"$ref": pointer}).is_valid(value)
    ]
    schemas = document.setdefault("components", {}).setdefault("schemas", {})
    for number, (pointer, value) in enumerate(examples):
        schemas[f"Example{number}"] = {"required": ["value"], "properties": {"value": {"$ref": pointer}}}
        print(json.dumps({"value": value}))
    Path(sys.argv[2]).write_text(json.dumps(document))


if __name__ == "__main__":
    main()
