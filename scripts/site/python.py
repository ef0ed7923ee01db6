"""The site's Python: Pyodide, the kernel, and the archives of bytecode. What is slow to make is cached."""

import hashlib
import io
import json
import shutil
import sys
import sysconfig
import tempfile
import tomllib
import urllib.request
import zipfile
from collections.abc import Callable, Iterable
from pathlib import Path

from filelock import FileLock
from platformdirs import user_cache_path

from jackrow.store.files import url_of
from jackrow.store.upgrade import migrate
from scripts.site.tools import NODE_MODULES, ROOT, BuildError, digest_of, run, version_of

_PLATFORM = "cp314-cp314-pyemscripten_2026_0_wasm32.whl"
_NUMPY = (
    "https://files.pythonhosted.org/packages/03/bb/0b255999cbec85fd50dbfcbc231f2a4c2ad074e5684621e172ecb3740c42/"
    f"numpy-2.6.0-{_PLATFORM}",
    "25d2d483a1f15de63ea4a840f2ba0995bcf6e752a51394d67d3460632022a7fc",
)
"""The NumPy in uv.lock, which Numba holds back, has no wheel for Pyodide."""
_PACKAGE, _HERE = ROOT / "src/jackrow", Path(__file__).parent
_PACKERS = ("python.py", "pyodide.js", "bytecode.py", "rehearsal.py")
_PLAIN = {
    *("alembic", "annotated_doc", "annotated_types", "anyio", "charset_normalizer", "fastapi", "filelock"),
    *("mako", "markupsafe", "opentelemetry", "platformdirs", "pydantic", "segno", "sqlalchemy", "starlette"),
    *("typing_extensions", "typing_inspection"),
}
"""No others, or a build would take up whatever optional packages its computer happens to have."""
LIBRARIES = Path(sysconfig.get_path("purelib"))
"""The packages in plain Python come from here, where run.py has installed their locked versions."""


def build() -> Path:
    """A folder with the archives, kernel.wasm and about.json."""
    locks = [ROOT / "uv.lock", ROOT / "package-lock.json"]
    compiled = [file for name in ("rules", "sim", "evaluation") for file in (_PACKAGE / name).rglob("*.py")]
    kernel = _cached(
        "kernel", [*compiled, locks[0], _HERE / "kernel.py", _PACKAGE / "site/kernel.py"], _compile_kernel
    )

    def make_archives(folder: Path) -> None:
        print("Trying the app under Pyodide, and packing it. This takes about a minute.", flush=True)
        shutil.copy(kernel / "kernel.wasm", folder)
        migrate(url_of(folder / "empty.db"))
        with tempfile.TemporaryDirectory() as libraries:
            for each in filter(lambda each: each.stem in _PLAIN, LIBRARIES.iterdir()):
                (shutil.copytree if each.is_dir() else shutil.copy)(each, Path(libraries, each.name))
            run("node", _HERE / "pyodide.js", folder, ROOT / "src", wheels(), libraries)
        run("node", _HERE / "pyodide.js", folder)

    sources = [
        file
        for file in _PACKAGE.rglob("*")
        if not {"web", "__pycache__"} & set(file.relative_to(_PACKAGE).parts)
    ]
    return _cached("archives", [*sources, *locks, *(_HERE / name for name in _PACKERS)], make_archives)


def wheels() -> Path:
    """A folder with the packages that are compiled for Pyodide."""
    locked = tomllib.loads((ROOT / "uv.lock").read_text("utf-8"))["package"]
    (core,) = (
        wheel
        for each in locked
        if each["name"] == "pydantic-core"
        for wheel in each["wheels"]
        if wheel["url"].endswith(_PLATFORM)
    )

    def download(folder: Path) -> None:
        for url, checksum in (_NUMPY, (core["url"], core["hash"].removeprefix("sha256:"))):
            try:
                with urllib.request.urlopen(url, timeout=120) as response:
                    content = response.read()
            except OSError as error:
                raise BuildError(f"{url} can't be fetched: {error}") from None
            if hashlib.sha256(content).hexdigest() != checksum:
                raise BuildError(f"{url} is not the file that was pinned")
            zipfile.ZipFile(io.BytesIO(content)).extractall(folder)

    return _cached("wheels", [ROOT / "uv.lock", Path(__file__)], download)


def copy_pyodide(site: Path) -> str:
    """Gives its folder's name."""
    source, folder = NODE_MODULES / "pyodide", site / f"pyodide-{version_of('pyodide')}"
    folder.mkdir()
    for name in ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm"):
        shutil.copyfile(source / name, folder / name)
    # It would list hundreds of packages that the site never loads.
    lock = {**json.loads((source / "pyodide-lock.json").read_bytes()), "packages": {}}
    (folder / "pyodide-lock.json").write_text(json.dumps(lock))
    return folder.name


def _compile_kernel(folder: Path) -> None:
    print("Compiling the bots to WebAssembly. This takes about a minute.", flush=True)
    run(sys.executable, "-m", "scripts.site.kernel", folder / "kernel.wasm")


def _cached(name: str, sources: Iterable[Path], make: Callable[[Path], None]) -> Path:
    """The folder that `make` fills from these files. It appears whole, and takes the place of older ones."""
    cache = user_cache_path("jackrow", ensure_exists=True) / "site"
    cache.mkdir(exist_ok=True)
    folder = cache / f"{name}-{digest_of(sources)}"
    with FileLock(cache / f"{name}.lock"):
        if not folder.exists():
            with tempfile.TemporaryDirectory(dir=cache) as work:
                (made := Path(work, name)).mkdir()
                make(made)
                for old in sorted(cache.glob(f"{name}-*"), key=lambda each: each.stat().st_mtime)[:-2]:
                    shutil.rmtree(old)
                made.rename(folder)
    return folder
