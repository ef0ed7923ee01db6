"""Builds the static site: python3 run.py site FOLDER"""

import argparse
import base64
import hashlib
import json
import shutil
import sys
import tempfile
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

from jackrow.server.pages import WEB
from scripts.site import licences, page, python
from scripts.site.tools import ROOT, BuildError, digest_of, require_tools

_MARK = "site.webmanifest"


def main() -> None:
    parser = argparse.ArgumentParser(
        "run.py site", description="Builds jackrow as a site for any static host."
    )
    parser.add_argument(
        "folder", type=Path, help="a new or empty folder, or an earlier build, which is replaced"
    )
    folder = parser.parse_args().folder
    try:
        _require_free(folder)
        require_tools()
        with tempfile.TemporaryDirectory() as work:
            build(site := Path(work, "site"))
            _replace(folder, site)
    except (BuildError, OSError) as error:
        sys.exit(f"The site can't be built: {error}")
    except KeyboardInterrupt:
        sys.exit(130)
    print(f"The site is in {folder}. To try it, serve that folder: python3 -m http.server -d FOLDER")


def build(site: Path) -> None:
    made, parts = python.build(), {}
    (site / "parts").mkdir(parents=True)
    # Each file in a folder has a name of its own content, so that a browser can keep it for good.
    for file in (*made.glob("*.zip"), made / "kernel.wasm"):
        parts[file.stem] = f"parts/{file.stem}-{digest_of([file])}{file.suffix}"
        shutil.copy(file, site / parts[file.stem])
    pyodide = python.copy_pyodide(site)
    page.build(site / "page")
    folder = (site / "page").rename(site / f"page-{digest_of((site / 'page').rglob('*'))}").name
    at_start = (parts["python"], parts["app"], f"{pyodide}/pyodide.asm.wasm", f"{pyodide}/pyodide-lock.json")
    release = {
        "assetHash": digest_of([*site.rglob("*"), WEB / "index.html", Path(page.__file__)]),
        "pyodide": f"{pyodide}/",
        "parts": parts,
        "startBytes": sum((site / name).stat().st_size for name in at_start),
        "about": json.loads((made / "about.json").read_bytes()),
    }
    (site / "index.html").write_text(page.index(folder, release), "utf-8")
    (site / _MARK).write_text(page.manifest(folder), "utf-8")
    (site / "licences.txt").write_text(licences.text(made), "utf-8")
    files = {
        file.relative_to(site).as_posix(): "sha256-"
        + base64.b64encode(hashlib.sha256(file.read_bytes()).digest()).decode()
        for file in sorted(site.rglob("*"))
        if file.is_file() and file.name != "preview.jpg"
    }
    stored = json.dumps({"assetHash": release["assetHash"], "files": files})
    (site / "worker.js").write_text(
        f"self.release = {stored};\n{(WEB / 'site/offline.js').read_text('utf-8')}", "utf-8"
    )
    _add_program(site / "jackrow.zip")  # After the list, so that no visitor stores it unasked.
    (site / ".nojekyll").touch()  # Or GitHub Pages would run a site generator over it.


def _add_program(archive: Path) -> None:
    """All that `run.py` needs to start a server, for whoever wants to play with friends."""
    with ZipFile(archive, "w", ZIP_DEFLATED, strict_timestamps=False) as program:
        for pattern in (
            "run.py",
            "pyproject.toml",
            "uv.lock",
            "README.md",
            "LICENSE",
            "docs/*.md",
            "src/**/*",
        ):
            for file in sorted(ROOT.glob(pattern)):
                if file.is_file() and "__pycache__" not in file.parts:
                    program.write(file, Path("jackrow", file.relative_to(ROOT)))


def _require_free(folder: Path) -> None:
    if (
        folder.exists()
        and not (folder / _MARK).exists()
        and any(not each.name.startswith(".") for each in folder.iterdir())
    ):
        raise BuildError(f"{folder} holds other files; name a new or empty folder")


def _replace(folder: Path, site: Path) -> None:
    """Only what an earlier build made is removed. The owner may keep a CNAME or a repository there."""
    for pattern in ("parts", "page-" + "?" * 12, "pyodide-*"):
        for old in folder.glob(pattern):
            shutil.rmtree(old)
    shutil.copytree(site, folder, dirs_exist_ok=True)


if __name__ == "__main__":
    main()
