"""The files that make up a user's bot, so that it can run on another machine."""

import ast
import hashlib
import os
import sys
import sysconfig
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from jackrow.arena.entrants import Entrant
from jackrow.bots.failures import BotFailure
from jackrow.bots.names import PROGRAM, BotName, as_typed, command_in, is_program


@dataclass(frozen=True)
class Bundle:
    name: str
    """For `load_bot`, with a file's folder left out."""
    files: dict[str, bytes]
    """By path within the bot's folder. There are none for a bot that is installed."""

    def unpack(self, parent: Path) -> Path:
        folder = parent / _digest(self.files)
        for name, content in self.files.items():
            if not (folder / name).exists():
                (folder / name).parent.mkdir(parents=True, exist_ok=True)
                (folder / name).write_bytes(content)
                (folder / name).chmod(0o755)  # It may be the program itself.
        return folder

    def source_in(self, folder: Path) -> str:
        if is_program(self.name):
            words = command_in(self.name)
            return PROGRAM + as_typed(
                str(folder / word) if Path(word).as_posix() in self.files else word for word in words
            )
        if not (name := BotName.parse(self.name)).is_file:
            return self.name
        return str(name._replace(source=str(folder / name.source)))

    @property
    def is_module(self) -> bool:
        return bool(self.files) and not is_program(self.name) and not BotName.parse(self.name).is_file


def pack(entrant: Entrant) -> Bundle:
    """A class's code and its `extra_files`, or the files below this folder that a command names."""
    source = entrant.source
    if not isinstance(source, str) or source.startswith("__main__:"):
        raise ValueError(
            f"{entrant.name} exists only in this program; to send it to a cluster, put it in a file"
        )
    folder, paths = _code_of(entrant)
    paths |= _data_of(entrant) if paths else set()
    files = {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}
    if not is_program(source) and (name := BotName.parse(source)).is_file:
        source = str(name._replace(source=Path(name.source).resolve().name))
    return Bundle(source, files)


def digest(entrant: Entrant) -> str:
    """Of its code, to tell that it has been edited."""
    folder, paths = _code_of(entrant)
    return _digest({path.relative_to(folder).as_posix(): path.read_bytes() for path in paths})


def with_files_checked(entrant: Entrant) -> Entrant:
    """An entry that could not be sent to a cluster is skipped everywhere."""
    try:
        _data_of(entrant)
    except ValueError as error:
        return replace(entrant, failure=BotFailure("error", str(error)))
    return entrant


def check_no_clash(entrants: list[Entrant]) -> None:
    """Python keeps one module of each name, so one bot would silently run on the other's code."""
    seen: dict[Path, Path] = {}
    for entrant in entrants:
        folder, paths = _code_of(entrant)
        is_file = paths and BotName.parse(entrant.source).is_file
        for path in sorted(paths - {Path(entrant.file or "")} if is_file else paths):
            other = seen.setdefault(path.relative_to(folder), path)
            if other.read_bytes() != path.read_bytes():
                raise ValueError(
                    f"two bots import different modules of one name; rename {other} or {path}, "
                    "or set a move time, which gives each bot a process of its own"
                )


def _digest(files: dict[str, bytes]) -> str:
    digest = hashlib.sha256()
    for name, content in sorted(files.items()):
        digest.update(os.fsencode(name) + hashlib.sha256(content).digest())
    return digest.hexdigest()[:16]


def _is_below(word: str, folder: Path) -> bool:
    is_file = os.path.isfile(folder / word)  # noqa: PTH113 (Path's own raises on a long word)
    return is_file and not Path(word).is_absolute() and ".." not in Path(word).parts


def _data_of(entrant: Entrant) -> set[Path]:
    home = Path(entrant.file or "").resolve().parent
    for extra in entrant.extra_files:
        if not _is_below(extra, home):
            raise ValueError(
                f"{entrant.name} lists {extra} in extra_files, but its folder holds no such file"
            )
    return {home / extra for extra in entrant.extra_files}


def _code_of(entrant: Entrant) -> tuple[Path, set[Path]]:
    """The folder that an examined bot imports from, and the files there that it may need."""
    if is_program(entrant.source):
        return Path(), {Path(word) for word in command_in(entrant.name) if _is_below(word, Path())}
    if not isinstance(entrant.source, str) or entrant.file is None:
        return Path(), set()
    name, start = BotName.parse(entrant.source), Path(entrant.file).resolve()
    if name.is_file:
        folder, waiting = start.parent, [start]
    else:
        depth = name.source.count(".") + (start.stem == "__init__")
        folder = start.parents[min(depth, len(start.parents) - 1)]
        installed = folder.name in ("site-packages", "dist-packages", Path(sysconfig.get_path("stdlib")).name)
        waiting = [] if installed else _files_of(name.source, folder)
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
