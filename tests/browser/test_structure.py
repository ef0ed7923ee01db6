"""How the page's files may depend on one another."""

import re
from collections import defaultdict
from graphlib import TopologicalSorter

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
