"""The licences of all that the site bundles."""

import zipfile
from importlib.metadata import distributions
from pathlib import Path

from scripts.site import python
from scripts.site.tools import ROOT, BuildError, version_of

_PYODIDE = """It is under the Mozilla Public License 2.0, https://mozilla.org/MPL/2.0/.
It is unchanged, and its source is at https://github.com/pyodide/pyodide.
It holds these, each with its own licence:

Python, under the Python Software Foundation License: https://docs.python.org/3/license.html
  Copyright (c) 2001 Python Software Foundation; All Rights Reserved.
  The site has some of its standard library as bytecode.
Emscripten and musl, under the MIT License: https://github.com/emscripten-core/emscripten/blob/main/LICENSE
SQLite, which is in the public domain: https://sqlite.org/copyright.html
zlib, bzip2, libffi, libmpdec and expat, whose notices are in Python's licence page or with their sources."""


def text(archives: Path) -> str:
    bundled = {
        name.partition("/")[0].removesuffix(".pyc")
        for part in ("app", "coach", "rare")
        for name in zipfile.ZipFile(archives / f"{part}.zip").namelist()
    } - {"jackrow", "empty.db"}
    sections = {
        "jackrow": (ROOT / "LICENSE").read_text("utf-8"),
        f"Pyodide {version_of('pyodide')}": _PYODIDE,
    }
    for package in distributions(path=[str(python.wheels()), str(python.LIBRARIES)]):
        files = package.files or []
        notices = [file for file in files if "dist-info" in file.parts[0] and "licen" in str(file).lower()]
        if (own := bundled & {file.parts[0].removesuffix(".py") for file in files}) and notices:
            bundled -= own
            sections[f"{package.name} {package.version}"] = "\n\n".join(
                file.read_text("utf-8") for file in notices
            )
    if bundled:
        raise BuildError(f"no licence was found for {', '.join(sorted(bundled))}")
    return "\n\n".join(f"{'=' * 80}\n{name}\n{'=' * 80}\n\n{notice}" for name, notice in sections.items())
