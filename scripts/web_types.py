"""Writes the browser's types from the server's schemas: python scripts/web_types.py"""

import json
from importlib import import_module
from pathlib import Path
from pkgutil import iter_modules
from typing import Any

from pydantic import TypeAdapter
from typing_extensions import is_typeddict

from jackrow.server import api
from jackrow.server.api import schemas
from jackrow.tables import view_types
from jackrow.tables.state import Reaction

TARGET = Path(__file__).parents[1] / "src/jackrow/web/api-types.d.ts"
_MODULES = (
    view_types,
    *(import_module(f"{api.__name__}.{each.name}") for each in iter_modules(api.__path__)),
)
_PARTS = (
    view_types.Schema,
    view_types.StandingView,
    view_types.PlayView,
    view_types.MovesView,
    view_types.ExitsView,
)
"""Never sent by themselves."""
_SENT = {
    name: kind
    for module in _MODULES
    for name, kind in vars(module).items()
    if is_typeddict(kind) and kind.__module__ == module.__name__ and kind not in _PARTS
}
_PLAIN = {"string": "string", "integer": "number", "number": "number", "boolean": "boolean", "null": "null"}


def declarations() -> str:
    _, document = TypeAdapter.json_schemas(
        [(kind, "serialization", TypeAdapter(kind)) for kind in _SENT.values()]
    )
    unions = {"SocketMessage": schemas.SocketMessage, "Reaction": Reaction}
    parts = [
        "// Made by scripts/web_types.py from the server's schemas. Do not edit.",
        *(_interface(name, schema) for name, schema in sorted(document["$defs"].items())),
        *(f"export type {name} = {_type(TypeAdapter(kind).json_schema())};" for name, kind in unions.items()),
    ]
    return "\n\n".join(parts) + "\n"


def _interface(name: str, schema: dict[str, Any]) -> str:
    # A dataclass always sends the fields that have defaults; only a TypedDict leaves any out.
    required = schema["required"] if name in _SENT else schema["properties"]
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
