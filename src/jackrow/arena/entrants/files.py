"""Finds the data that a bot needs, without running it: the files that its code and its parameters name."""

import os
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path

from jackrow.bots.importing import code_of

_SCRIPTS = (".py", ".js", ".mjs", ".cjs", ".sh", ".rb", ".pl", ".lua", ".r", ".jl", ".php")
_QUOTED = re.compile(r"""(?=(["'`])([^"'`\n\0]{1,200})\1(\s*,\s*["'][aw]b?["'])?)""")
"""A word, and the mode if it names a file that is opened for writing."""
_FILLED_IN = re.compile(r"\$?\{[^}]*\}|%\d*[sd]")
_MOST_BYTES = 500_000_000
"""The most data copied for one mention. More is likelier a training set than something a bot plays by."""


def text_of(scripts: Iterable[Path]) -> str:
    return "\n".join(
        path.read_text("utf-8", "replace") for path in scripts if path.suffix.lower() in _SCRIPTS
    )


def mentioned(code: set[Path], folder: Path, leaving_out: list[Path]) -> set[Path]:
    """The files that quoted words in the code name from this folder, and those that such scripts do."""
    found, waiting = set[Path](), [(path, folder) for path in code]
    while waiting:
        script, base = waiting.pop()
        for pattern in _patterns(script):
            for named in _matches(base, pattern):
                files = set() if folder.is_relative_to(named) else set(files_below(named, leaving_out))
                files |= code_of(files, named.parent) if named.suffix == ".py" else set()
                if sum(path.stat().st_size for path in files) <= _MOST_BYTES:
                    waiting += [(path, path.parent) for path in files - found - code if named.is_file()]
                    found |= files
    return found - code


def written(code: set[Path]) -> set[str]:
    """The plain names of the files that the code opens for writing."""
    words = {found[2].lstrip("/") for found in _QUOTED.finditer(text_of(code)) if found[3]}
    return {word for word in words if re.fullmatch(r"\w[\w .-]*", word)}


def files_below(path: Path, leaving_out: list[Path]) -> Iterator[Path]:
    """Yields the files at or below a path, without caches, hidden files and virtual environments."""
    if path in leaving_out or path.name == "__pycache__" or (path / "pyvenv.cfg").exists():
        return
    if path.is_file():
        yield path
    elif path.is_dir():
        for child in path.iterdir():
            leads_back = child.is_symlink() and path.resolve().is_relative_to(child.resolve())
            if not (child.name.startswith(".") or leads_back):
                yield from files_below(child, leaving_out)


def file_named(word: object, folder: Path) -> Path | None:
    """The file that a word names, or None. Its folder is resolved, and its own name kept."""
    if not isinstance(word, str) or not os.path.isfile(folder / word):  # noqa: PTH113 (Path's own may raise)
        return None
    return (folder / word).parent.resolve() / Path(word).name


def _patterns(script: Path) -> Iterator[str]:
    for word in {found[2] for found in _QUOTED.finditer(text_of([script])) if not found[3]}:
        # What comes before a slash may be the script's folder, as in dirname(__file__) + "/w.txt".
        pattern = re.sub(r"^\*?/", "", re.sub(r"\*+", "*", _FILLED_IN.sub("*", word)))
        is_vague = "*" in pattern and (pattern in ("*.py", "*.js") or not re.search(r"\w/|\.\w+$", pattern))
        if re.search(r"\w", pattern) and not (is_vague or Path(pattern).anchor):
            yield pattern
            if re.fullmatch(r"\.\w+", pattern):  # As in Path(__file__).with_suffix(".npy").
                yield script.stem + pattern
            elif "*" not in pattern:  # As in require("./brain") or import_module("brain").
                yield from (pattern + ending for ending in {script.suffix, ".json"})


def _matches(folder: Path, pattern: str) -> list[Path]:
    with suppress(OSError, ValueError):
        named = folder.glob(pattern) if "*" in pattern else [folder / pattern]
        return [path.parent.resolve() / path.name for path in named if path.name != ".." and path.exists()]
    return []
