"""How the page's files may depend on one another."""

import re
from collections import defaultdict
from graphlib import TopologicalSorter

import pytest

from jackrow.server.pages import WEB

SCRIPTS = {path: path.read_text(encoding="utf-8") for path in WEB.rglob("*.js")}


def test_folders_import_one_way():
    """An import of types alone counts too. A circle raises an error that names its folders."""
    imports = defaultdict(set)
    for path, script in SCRIPTS.items():
        for target in re.findall(r'(?:from |import |import\()"\.\./([\w-]+)/', script):
            imports[path.parent.name].add(target)
    assert "core" in imports["ui"]
    TopologicalSorter(imports).prepare()


@pytest.mark.parametrize(
    ("pattern", "allowed"),
    [
        (r"\bfetch\(|XMLHttpRequest|sendBeacon|EventSource", {"core/api.js"}),
        (r"new WebSocket", {"core/socket.js"}),
        (
            r"\blocation\.(?!reload)|history\.(push|replace)State|hashchange|import\.meta",
            {"core/addresses.js"},
        ),
        (r"\b(href|src)(:| =) [\"`]/|/static/|url\(\"?/", set()),
        (r"createObjectURL", {"core/files.js"}),
    ],
)
def test_there_is_one_way_to_the_server_and_one_to_an_address(pattern, allowed):
    """Left out: the service worker, which can import nothing, and what stands in for a server on the site."""
    files = SCRIPTS | {path: path.read_text(encoding="utf-8") for path in WEB.rglob("*.css")}
    found = {path.relative_to(WEB).as_posix() for path, text in files.items() if re.search(pattern, text)}
    assert {name for name in found if not name.startswith("site/")} - {"worker.js"} == allowed
