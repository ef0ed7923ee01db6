"""Makes the site's Python archives, under Pyodide, of the modules that a rehearsal imports.

There is one for the start, one for the coach, and one only to migrate and to bring a saved file back.
"""

import json
import marshal
import shutil
import site
import sys
import zipfile
from importlib.util import MAGIC_NUMBER
from pathlib import Path
from typing import Any

from rehearsal import rehearse

WORK, SOURCES = Path("/work"), sorted(Path("/source").iterdir())
STDLIB = Path(next(each for each in sys.path if each.endswith(".zip")))
WHOLE = {"rules": "app", "records": "app", "tables": "app", "players": "app", "analysis": "coach"}
"""Our packages that go in whole, in case a rehearsal misses a corner of them."""
DATA = {"evaluation/shipped.weights": "coach", "analysis/puzzles/lessons.json": "coach"}
ENCODINGS = ("utf_", "ascii", "cp1252", "cp437", "latin_1", "unicode_escape")


async def main(browser: Any, as_array: Any) -> None:
    async def is_there(_part: str) -> None:
        """Every module can be imported from its source."""

    sys.path += map(str, SOURCES)
    shutil.copy(WORK / "empty.db", site.getsitepackages()[0])
    browser.unpack = is_there
    write_archives(*await rehearse(browser, as_array))


def write_archives(first_needed: dict[Path, str], about: object) -> None:
    (WORK / "about.json").write_text(json.dumps(about))
    archives: dict[str, dict[str, bytes]] = {"app": {}, "coach": {}, "rare": {}, "python": {}}
    package = SOURCES[0] / "jackrow"
    files = {file: part for name, part in WHOLE.items() for file in (package / name).rglob("*.py")}
    files |= {package / name: part for name, part in DATA.items()} | first_needed
    files |= dict.fromkeys((package / "store/migrations").rglob("*.py"), "app")
    for file, part in files.items():
        for source in (each for each in SOURCES if file.is_relative_to(each)):
            archives[part] |= packed(file.relative_to(source), file.read_bytes())
    archives["app"]["empty.db"] = (WORK / "empty.db").read_bytes()
    with zipfile.ZipFile(STDLIB) as stdlib:
        for name in stdlib.namelist():
            if STDLIB / name in first_needed or name.startswith(
                tuple(f"encodings/{each}" for each in ENCODINGS)
            ):
                archives["python"] |= packed(Path(name), stdlib.read(name))
    for part, contents in archives.items():
        with zipfile.ZipFile(WORK / f"{part}.zip", "w") as archive:
            for name in sorted(contents):  # With no dates, so that the same files make the same archive.
                archive.writestr(zipfile.ZipInfo(name), contents[name], zipfile.ZIP_DEFLATED, 9)


def packed(name: Path, content: bytes) -> dict[str, bytes]:
    """Source as bytecode with no docstrings, and anything else as it is."""
    # Migrations are found by their names, and AnyIO reads its own source to know what it can import late.
    is_read = "migrations" in name.parts or (name.parts[0], name.name) == ("anyio", "__init__.py")
    if name.suffix != ".py" or is_read:
        return {str(name): content}
    code = compile(content, str(name), "exec", dont_inherit=True, optimize=2)
    return {f"{name}c": MAGIC_NUMBER + bytes(12) + marshal.dumps(code)}
