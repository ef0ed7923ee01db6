"""The files that make up a user's bot, so that it can run on another machine."""

import ast
import hashlib
import sys
import sysconfig
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from jackrow.bots import LEVELS, load_bot


@dataclass(frozen=True)
class Bundle:
    name: str
    """For `load_bot`, with a file's folder left out."""
    files: dict[str, bytes]
    """By path within the bot's folder. There are none for a bot that is built in or installed."""

    def unpack(self, parent: Path) -> Path:
        digest = hashlib.sha256()
        for name, content in sorted(self.files.items()):
            digest.update(name.encode() + hashlib.sha256(content).digest())
        folder = parent / digest.hexdigest()[:16]
        for name, content in self.files.items():
            if not (folder / name).exists():
                (folder / name).parent.mkdir(parents=True, exist_ok=True)
                (folder / name).write_bytes(content)
        return folder

    def source_in(self, folder: Path) -> str:
        return str(folder / self.name) if _is_file(self.name.rpartition(":")[0]) else self.name


def pack(name: str) -> Bundle:
    """The bot's code, and the data that its class lists in `extra_files`."""
    if name in LEVELS:
        return Bundle(name, {})
    source, _, class_name = name.rpartition(":")
    if source == "__main__":
        raise ValueError(f"{name} exists only in this program; to send it to a cluster, put it in a file")
    folder, paths = _code_of(source)
    if paths:
        extras = getattr(load_bot(name, 0), "extra_files", ())
        home = folder if _is_file(source) else Path(sys.modules[source].__file__ or "").resolve().parent
        for extra in [extras] if isinstance(extras, str) else extras:
            if Path(extra).is_absolute() or ".." in Path(extra).parts or not (home / extra).is_file():
                raise ValueError(f"{name} lists {extra} in extra_files, but its folder holds no such file")
            paths.add(home / extra)
    files = {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}
    return Bundle(f"{Path(source).resolve().name}:{class_name}" if _is_file(source) else name, files)


def check_no_clash(names: tuple[str, ...]) -> None:
    """Python keeps one module of each name, so one bot would silently run on the other's code."""
    seen: dict[Path, Path] = {}
    for source in (name.rpartition(":")[0] for name in names if name not in LEVELS):
        folder, paths = _code_of(source)
        for path in sorted(paths - {Path(source).resolve()}):
            other = seen.setdefault(path.relative_to(folder), path)
            if other.read_bytes() != path.read_bytes():
                raise ValueError(f"two bots import different modules of one name; rename {other} or {path}")


def _is_file(source: str) -> bool:
    return source.lower().endswith(".py")


def _code_of(source: str) -> tuple[Path, set[Path]]:
    """The folder that a loaded bot imports from, and the Python files there that it may need."""
    if _is_file(source):
        start = Path(source).resolve()
        folder, waiting = start.parent, [start]
    else:
        start = Path(getattr(sys.modules[source], "__file__", None) or sys.executable).resolve()
        folder = start.parents[min(source.count(".") + (start.stem == "__init__"), len(start.parents) - 1)]
        installed = folder.name in ("site-packages", "dist-packages", Path(sysconfig.get_path("stdlib")).name)
        waiting = [] if installed else _files_of(source, folder)
    found: set[Path] = set()
    while waiting:
        if (path := waiting.pop()) not in found:
            found.add(path)
            waiting += [file for module in _imports(path) for file in _files_of(module, folder)]
    return folder, found


def _files_of(module: str, folder: Path) -> list[Path]:
    top = module.partition(".")[0]
    if top == "jackrow" or top in sys.stdlib_module_names:
        return []
    return [*folder.glob(f"{top}.py"), *folder.glob(f"{top}/**/*.py")]


def _imports(path: Path) -> Iterator[str]:
    try:
        tree = ast.parse(path.read_bytes())
    except (SyntaxError, ValueError):
        return  # A file in a package, which the bot may never import.
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and node.module and not node.level:
            yield node.module
