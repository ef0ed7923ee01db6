"""What a release offered to programs is still offered. Anything may be added, and nothing taken away.

The list is never edited by hand. A release adds to it with: python -m tests.test_public_surface
"""

import dataclasses
import inspect
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
import typer.main

from tests.support.client import call, ok
from tests.support.server import Server

RELEASED = Path(__file__).with_suffix(".txt")
PACKAGES = ["", ".bots", ".arena", ".records", ".analysis", ".env"]


def library():
    for package in (import_module(f"jackrow{name}") for name in PACKAGES):
        for name in package.__all__:
            path, value = f"{package.__name__}.{name}", getattr(package, name)
            yield path
            if inspect.isfunction(value):
                yield from arguments(path, value)
            elif inspect.isclass(value):
                yield from members(path, value)


def members(path, kind):
    own = [base for base in kind.__mro__ if base.__module__.startswith("jackrow")]
    yield from (f"{path} is a {base.__name__}" for base in kind.__mro__ if base.__module__ == "builtins")
    names = {name for base in own for name in (*vars(base), *inspect.get_annotations(base))}
    for name in names - {name for name in names if name.startswith("_")}:
        yield f"{path}.{name}"
        if callable(member := getattr(kind, name, None)) and inspect.isroutine(member):
            yield from arguments(f"{path}.{name}", member)
    # Results are read and not built, so they may gain fields.
    is_result = (dataclasses.is_dataclass(kind) or issubclass(kind, tuple)) and path.count(".") > 1
    if not is_result and any({"__init__", "__new__"} & set(vars(base)) for base in own):
        yield from arguments(path, kind)


def arguments(path, function):
    parameters = list(inspect.signature(function).parameters.values())
    required = [each for each in parameters if each.default is each.empty and "VAR" not in each.kind.name]
    yield f"{path}() needs only: {' '.join(each.name for each in required)}".rstrip()
    for place, each in enumerate(parameters):
        is_plain = isinstance(each.default, int | float | str | None)
        default = f"={each.default!r}" if is_plain else "" if each in required else "=..."
        position = "" if each.kind == each.KEYWORD_ONLY else f" at {place}"
        yield f"{path}({each.name}{default})"
        yield from [f"{path}({each.name}){position}"] if position else ()


def commands():
    from jackrow.cli.main import app

    program = typer.main.get_command(app)
    for name, command in [("", program), *program.commands.items()]:
        path = f"$ jackrow {name}".rstrip()
        yield f"{path} needs {sum(each.required for each in command.params)} arguments"
        for each in command.params:
            flags = [flag for flag in (*each.opts, *each.secondary_opts) if flag.startswith("-")]
            yield from (f"{path} {flag}" for flag in flags)


def routes():
    with TemporaryDirectory() as folder, Server(f"sqlite:///{Path(folder) / 'games.db'}") as server:
        description = ok(call(server, "GET", "/openapi.json"))
    schemas = description["components"]["schemas"]
    table = description["paths"]["/api/tables/{code}"]["get"]["responses"]["200"]["content"][
        "application/json"
    ]

    def fields(schema, path, depth=0):
        if "$ref" in schema:
            schema = schemas[schema["$ref"].rpartition("/")[2]]
        for inner in (*schema.get("anyOf", ()), *schema.get("oneOf", ()), schema.get("items")):
            yield from fields(inner, path, depth) if inner else ()
        for name, inner in schema.get("properties", {}).items() if depth < 3 else ():
            yield f"{path}.{name}"
            yield from fields(inner, f"{path}.{name}", depth + 1)

    for path, methods in description["paths"].items():
        for method, operation in methods.items():
            route = f"{method.upper()} {path}"
            answers = {code: answer for code, answer in operation["responses"].items() if code[0] == "2"}
            yield from (f"{route} ?{each['name']}" for each in operation.get("parameters", ()))
            for part, body in {"body": operation.get("requestBody"), **answers}.items():
                yield from [f"{route} {part}"] if body else ()
                for content in (body or {}).get("content", {}).values():
                    if content == table and route != "GET /api/tables/{code}":
                        yield f"{route} {part} is the table"
                    else:
                        yield from fields(content.get("schema", {}), f"{route} {part}")


PARTS = {library: ("jackrow",), commands: ("$",), routes: ("GET", "POST", "PUT", "PATCH", "DELETE")}


@pytest.mark.parametrize("part", PARTS)
def test_nothing_released_has_gone(part):
    released = {line for line in RELEASED.read_text("utf-8").splitlines() if line.startswith(PARTS[part])}
    assert len(released) > 40
    assert sorted(released - set(part())) == []


if __name__ == "__main__":
    lines = {*RELEASED.read_text("utf-8").splitlines(), *(line for part in PARTS for line in part())}
    RELEASED.write_text("".join(f"{line}\n" for line in sorted(lines)), "utf-8")
