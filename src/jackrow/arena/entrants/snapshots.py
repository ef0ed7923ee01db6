"""A copy of each bot as it was admitted, so that no later change to its files reaches its games.

The copies lie in a mirror of the file system, in which all else is a link to the real thing. So a bot finds
its surroundings where it expects them. A sealed entry has a mirror of its own, with no links in its folder.
"""

import hashlib
import json
import os
import re
import shutil
import sys
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import count, islice, pairwise
from pathlib import Path
from typing import Self

from jackrow.arena.entrants.files import file_named, files_below, mentioned, text_of, written
from jackrow.arena.entrants.gathering import Entrant
from jackrow.bots.importing import code_of, file_of, files_of, folder_of, is_installed
from jackrow.bots.loading import Maker
from jackrow.bots.names import BotName, command_in, is_program

_COMPILED = re.compile(r"\b(analyse|playouts|hint|review|load_bot|match)\b")
_SMALL_BYTES, _MOST_SMALL_FILES = 1_000_000, 200


@dataclass(frozen=True)
class Copy:
    """How to start a bot from its snapshot. Paths have slashes, since a cluster may mix systems."""

    root: str
    name: str = ""
    """Its name for `find_maker`, unless it is a program."""
    command: tuple[str, ...] = ()
    home: str = ""
    """The folder of a bot that is named by its module."""
    works_in: str = ""
    """Its working directory, if that is not the user's."""
    uses_kernel: bool = False

    def moved_to(self, root: Path) -> Self:
        def moved(text: str) -> str:
            return text.replace(self.root, root.as_posix())

        texts = {key: moved(getattr(self, key)) for key in ("root", "name", "home", "works_in")}
        return replace(self, **texts, command=tuple(map(moved, self.command)))  # type: ignore[arg-type]

    def as_given(self, text: str) -> str:
        """Rewrites the snapshot's paths in a text as the ones that the bot's author knows."""
        return text.replace(self.root, "").replace(str(Path(self.root)), "")


@dataclass(frozen=True)
class Snapshot:
    copy: Copy | None
    """How to start the bot, or None for a class that plays as it stands."""
    files: tuple[Path, ...]
    """The copied files, relative to the mirror's root."""
    digests: Mapping[str, str]
    """Of all its `files`; of `each_file`, as JSON; and of its `code`, which is all that release 0.2 noted."""
    uses_jackrow: bool


class Mirror:
    def __init__(self, root: Path, leaving_out: list[Path]) -> None:
        self.root, self._leaving_out = root, leaving_out
        self._filled: dict[Path, Path] = {}
        """The real folder for each of the mirror's."""
        self._copied_at: dict[Path, tuple[int, int]] = {}
        self._originals: dict[Path, Path] = {}
        self._sealed: Path | None = None
        self._entries: dict[str, Mirror] = {}
        root.mkdir(parents=True)

    def for_bot(self, entrant: Entrant) -> "Mirror":
        if entrant.is_sealed and entrant.name not in self._entries:
            root = self.root.with_name("entries") / f"{len(self._entries):04}"
            self._entries[entrant.name] = Mirror(root, self._leaving_out)
        return self._entries[entrant.name] if entrant.is_sealed else self

    def take(self, entrant: Entrant, extra_files: Iterable[Path] = ()) -> Snapshot | None:
        """Takes a bot's snapshot. None for a bot that is installed. ValueError says which file is missing."""
        source, here = entrant.source, Path.cwd().resolve()
        base = entrant.folder.resolve() if entrant.folder and str(source).startswith("exec:") else here
        if isinstance(source, str) and is_program(source):
            copy, folder, code, data = self._program(command_in(source), base)
        elif found := self._python(source):
            copy, folder, code, data = found
        else:
            return None
        folder = entrant.folder.resolve() if entrant.folder else folder
        self._sealed = folder if entrant.is_sealed else None
        scanned = {path for path in code if not copy.home or path.parent == _start_of(source).parent}
        beside, given = self._data_files(entrant, folder, scanned, data)
        whole = files_below(folder, self._leaving_out) if entrant.folder else ()
        files = {*code, *data, *beside, *given, *whole, *extra_files}
        if entrant.runs_at_home or beside or given:
            copy = replace(copy, works_in=self._real_folder(here if given else folder).as_posix())
        copies = {path: self._copy(path) for path in files}
        if not (entrant.is_sealed or isinstance(source, Maker)):
            outputs = {home / name for home in (folder, here) for name in written(scanned)} - files
            self._freeze_neighbours(folder, outputs)
        elif entrant.folder:
            self._real_folders_below(folder)
        text = text_of(copies[path] for path in code)
        main = (_named_in(str(source), base) & code, base) if copy.command else (code, folder)
        return Snapshot(
            None if isinstance(source, Maker) else replace(copy, uses_kernel=_may_compile(text)),
            tuple(sorted(each.relative_to(self.root) for each in copies.values())),
            _digests(copies, folder, *main),
            "jackrow" in text,
        )

    def put_back(self) -> None:
        """Keeps what the bots wrote beside themselves. If the real file changed too, theirs gets a number."""
        for folder, real in self._filled.items():
            for place in folder.iterdir():
                if place.is_symlink() or place in self._filled or place.name == "__pycache__":
                    continue
                copied, original = self._copied_at.get(place, (0, 0))
                target, numbered = real / place.name, (real / f"{place.name}.{n}" for n in count(2))
                with suppress(OSError):
                    if _changed_at(place) != copied:
                        is_free = _changed_at(target) == original
                        shutil.move(
                            place, target if is_free else next(each for each in numbered if not each.exists())
                        )

    def original_of(self, path: Path) -> Path:
        return self._originals.get(path, path)

    def _data_files(
        self, entrant: Entrant, folder: Path, scanned: set[Path], data: set[Path]
    ) -> tuple[set[Path], set[Path]]:
        """The files that a bot's code mentions: those beside it, and those in the user's own folder."""
        homes = {folder, *(path.parent for path in scanned)}
        beside = {path for home in homes for path in mentioned(scanned, home, self._leaving_out)}
        if entrant.runs_at_home:
            return beside, set()
        return beside, mentioned(scanned, Path.cwd().resolve(), self._leaving_out) | data

    def _python(self, source: object) -> tuple[Copy, Path, set[Path], set[Path]] | None:
        """How to start it, its folder, its code, and the data that its parameters name."""
        if isinstance(source, Maker):
            source = source.file if source.file and source.file.endswith(".py") else None
            if source is None or not Path(source).is_file() or any(map(is_installed, Path(source).parents)):
                return None
        name, home = BotName.parse(source), ""
        if name.is_file:
            if not Path(name.source).is_file():
                raise ValueError(f"there is no file {name.source}")
            start = Path(name.source).resolve()
            folder, code = start.parent, code_of([start], start.parent)
            name = name._replace(source=self._place_of(start).as_posix())
        else:
            found = None if name.source == "__main__" else folder_of(name.source)
            if found is None or is_installed(found) or not (own := files_of(name.source, found)):
                return None
            folder, home = found, self._place_of(found).as_posix()
            code = code_of(own, folder)
        # A word with no ending may be a setting that only happens to be a file's name.
        values = [each for each in name.parameters.values() if isinstance(each, str) and Path(each).suffix]
        data = {value: path for value in values if (path := file_named(value, Path.cwd()))}
        for value in (value for value in data if Path(value).is_absolute()):
            name = name._replace(
                settings=name.settings.replace(value, self._place_of(data[value]).as_posix())
            )
        return Copy(self.root.as_posix(), str(name), home=home), folder, code, set(data.values())

    def _program(self, words: list[str], base: Path) -> tuple[Copy, Path, set[Path], set[Path]]:
        named: list[Path] = []
        for place, word in enumerate(words):
            option, equals, value = word.rpartition("=") if word.startswith("-") else ("", "", word)
            path = file_named(value, base)
            if path and (place or _is_own_program(word, path)):
                named.append(path)
                words[place] = option + equals + self._place_of(path).as_posix()
        modules = {path for flag, word in pairwise(words) if flag == "-m" for path in files_of(word, base)}
        named += sorted(modules)
        helpers = (each for path in named if path.suffix == ".py" for each in code_of([path], path.parent))
        folder = named[0].parent if named and not modules else base
        return Copy(self.root.as_posix(), command=tuple(words)), folder, {*named, *helpers}, modules

    def _place_of(self, path: Path) -> Path:
        return self.root.joinpath(re.sub(r"\W", "", path.anchor), *path.parts[1:])

    def _real_folder(self, folder: Path) -> Path:
        """Its place in the mirror, filled with links to what it holds."""
        place = self._place_of(folder)
        if folder.parent != folder:
            self._real_folder(folder.parent)
        if place.is_symlink():
            place.unlink()
        if place not in self._filled:
            self._filled[place] = folder
            place.mkdir(exist_ok=True)
            is_sealed = self._sealed and folder.is_relative_to(self._sealed)
            with suppress(OSError):  # Windows lets few users make links, and there the copies must do.
                for child in folder.iterdir():
                    if child.name != "__pycache__" and (not is_sealed or _is_installation(child)):
                        (place / child.name).symlink_to(child)
        return place

    def _real_folders_below(self, folder: Path) -> None:
        """Empty ones too, since a bot may write there."""
        self._real_folder(folder)
        for child in folder.iterdir():
            is_plain = child.is_dir() and not (child.is_symlink() or child.name.startswith((".", "__")))
            if is_plain and not _is_installation(child) and child not in self._leaving_out:
                self._real_folders_below(child)

    def _freeze_neighbours(self, folder: Path, outputs: set[Path]) -> None:
        """Copies the small files beside a bot, which it may open unnamed. Its outputs stay real files."""
        with suppress(OSError):
            for path in islice(folder.iterdir(), _MOST_SMALL_FILES):
                if path not in outputs and path.is_file() and path.stat().st_size < _SMALL_BYTES:
                    with suppress(OSError):
                        self._copy(path)
        for path in outputs:
            with suppress(OSError):
                (self._real_folder(path.parent) / path.name).symlink_to(path)

    def _copy(self, path: Path) -> Path:
        place = self._real_folder(path.parent) / path.name
        if place.is_symlink():
            place.unlink()
        if not place.exists():
            shutil.copy(path, place)
            self._copied_at[place] = _changed_at(place), _changed_at(path)
        self._originals[place] = path
        return place


def _is_installation(path: Path) -> bool:
    return path.name == "node_modules" or os.path.exists(path / "pyvenv.cfg")  # noqa: PTH110 (Path's may raise)


def _changed_at(path: Path) -> int:
    return path.stat().st_mtime_ns if path.exists() else 0


def _start_of(source: object) -> Path:
    module = BotName.parse(source).source
    return file_of(module, folder_of(module) or Path())


def _is_own_program(word: str, path: Path) -> bool:
    """Whether a command's first word is the bot's own file, not an interpreter or anything installed."""
    python = Path(sys.executable)
    installed = (*map(Path, os.get_exec_path()), python.parent, python.resolve().parent)
    is_in_environment = (path.parent.parent / "pyvenv.cfg").exists()
    return Path(word).name != word and not is_in_environment and path.parent not in installed


def _may_compile(text: str) -> bool:
    return "jackrow" in text and bool(_COMPILED.search(text))


def _named_in(program: str, base: Path) -> set[Path]:
    """The files that a program's command names by a relative path."""
    relative = (word for word in command_in(program) if not Path(word).anchor)
    return {path for word in relative if (path := file_named(word, base))}


def _digests(copies: Mapping[Path, Path], folder: Path, code: set[Path], base: Path) -> dict[str, str]:
    """A snapshot's `digests`. The paths in that of the `code` start from `base`."""
    hashes = {path: _hash(place) for path, place in copies.items()}
    each = {path.name: _digest({path: hashes[path]}, folder) for path in sorted(hashes)[:_MOST_SMALL_FILES]}
    return {
        "code": _digest({path: hashes[path] for path in code}, base),
        "files": _digest(hashes, folder),
        "each_file": json.dumps(each),
    }


def _hash(path: Path) -> bytes:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").digest()


def _digest(hashes: Mapping[Path, bytes], folder: Path) -> str:
    """Joins files' hashes with their paths from the bot's folder, which may therefore move."""
    digest = hashlib.sha256()
    names = {
        path.as_posix() if path.anchor != folder.anchor else _relative(path, folder): path for path in hashes
    }
    for name in sorted(names):
        digest.update(os.fsencode(name) + hashes[names[name]])
    return digest.hexdigest()[:16]


def _relative(path: Path, folder: Path) -> str:
    return Path(os.path.relpath(path, folder)).as_posix()
