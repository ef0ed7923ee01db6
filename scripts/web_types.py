"""Writes the browser's types from the server's schemas: python scripts/web_types.py"""

import json
from pathlib import Path
from typing import Any

from pydantic import TypeAdapter

from jackrow.server import schemas
from jackrow.server.study_schemas import ReviewedGame

TARGET = Path(__file__).parents[1] / "src/jackrow/web/api-types.d.ts"
_PARTS = (schemas.Schema, schemas.StoredView)
"""Never sent by themselves."""
_PLAIN = {"string": "string", "integer": "number", "number": "number", "boolean": "boolean", "null": "null"}


def declarations() -> str:
    sent = (*_subclasses(schemas.Schema), ReviewedGame)
    _, document = TypeAdapter.json_schemas([(kind, "serialization", TypeAdapter(kind)) for kind in sent])
    unions = {"SocketMessage": schemas.SocketMessage, "Reaction": schemas.Reaction}
    parts = [
        "// Made by scripts/web_types.py from the server's schemas. Do not edit.",
        *(_interface(name, schema) for name, schema in sorted(document["$defs"].items())),
        *(f"export type {name} = {_type(TypeAdapter(kind).json_schema())};" for name, kind in unions.items()),
    ]
    return "\n\n".join(parts) + "\n"


def _subclasses(base: type) -> list[type]:
    """A TypedDict forgets its bases, so this goes by where it was defined."""
    defined = (each for each in vars(schemas).values() if isinstance(each, type))
    return [each for each in defined if each.__module__ == base.__module__ and each not in _PARTS]


def _interface(name: str, schema: dict[str, Any]) -> str:
    # A dataclass always sends the fields that have defaults; only a TypedDict leaves any out.
    required = schema["required"] if hasattr(schemas, name) else schema["properties"]
    fields = (
        f"  {field}{'' if field in required else '?'}: {_type(kind)};"
        for field, kind in schema["properties"].items()
    )
    return "\n".join((f"export interface {name} {{", *fields, "}"))


def _type(schema: dict[str, Any]) -> str:
    match schema:
        case {"$ref": reference}:
            return str(reference).rpartition("/")[2]
        case {"const": value}:
            return json.dumps(value)
        case {"enum": values}:
            return " | ".join(map(json.dumps, values))
        case {"anyOf": choices}:
            return " | ".join(map(_type, choices))
        case {"prefixItems": items}:
            return f"[{', '.join(map(_type, items))}]"
        case {"items": item}:
            return f"Array<{_type(item)}>"
        case {"additionalProperties": value}:
            return f"Record<string, {_type(value)}>"
    return _PLAIN[schema["type"]]


if __name__ == "__main__":
    TARGET.write_text(declarations(), encoding="utf-8", newline="\n")
