"""The report's games, on the page's own board.

A browser lets a page that is opened from a disk neither import modules nor fetch files. So the modules go
inside the page, and the games into scripts.
"""

import json
import posixpath
import re
from base64 import b64encode
from collections import defaultdict
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import jackrow
from jackrow._files import write_whole
from jackrow.arena.output.pages import template
from jackrow.rules.board import Board

GAMES_IN_A_FILE = 100
_PACKAGE = Path(jackrow.__file__).parent
_START = "arena/output/replay.js"
_STYLES = ("tokens", "base", "controls", "cards", "board", "study", "review")
_FILES = {"art/sprite.svg": "art/sprite.svg", "messages/en.json": "messages/en/play.json"}
_STAND_INS = {
    "web/core/api.js": "export const fetchFile = async (name) => new Response(self.report.files[name]);",
    "web/core/about.js": "export const about = { languages: { en: 'English' } };",
}
"""Replacements for the two modules that would ask a server."""
_IMPORT = re.compile(r'^(import [^;]* from )"(\.[^"]+)";', re.MULTILINE)
_CALL = "self.report.add("


def add_replays(folder: Path, replays: Mapping[int, Any]) -> None:
    by_file: dict[int, dict[str, Any]] = defaultdict(dict)
    for number, replay in replays.items():
        by_file[number // GAMES_IN_A_FILE][str(number)] = replay
    for part, games in by_file.items():
        folder.mkdir(parents=True, exist_ok=True)
        path = folder / f"{part}.js"
        known = json.loads(path.read_text("utf-8").removeprefix(_CALL).rstrip(");")) if path.exists() else {}
        write_whole(f"{_CALL}{json.dumps(known | games, separators=(',', ':'))});", path)


def replay_page(board: Board, games: range) -> str:
    web = _PACKAGE / "web"
    felt = _data_url((web / "art/felt.svg").read_text("utf-8"), "image/svg+xml")
    styles = "".join((web / f"styles/{name}.css").read_text("utf-8") for name in _STYLES)
    report = {
        "board": board.cards,
        "games": {"start": games.start, "stop": games.stop, "inAFile": GAMES_IN_A_FILE},
        "files": {name: (web / path).read_text("utf-8") for name, path in _FILES.items()},
    }
    return template("replay.html").render(
        styles=styles.replace("../art/felt.svg", felt),
        modules=_modules(_START, {}),
        start=_START,
        report=report,
    )


def _modules(name: str, found: dict[str, str]) -> dict[str, str]:
    """This module and all that it imports, by their paths in the package."""

    def by_path(match: re.Match[str]) -> str:
        path = posixpath.normpath(posixpath.join(posixpath.dirname(name), match[2]))
        _modules(path, found)
        return f'{match[1]}"{path}";'

    if name not in found:
        found[name] = ""
        source = _STAND_INS.get(name) or (_PACKAGE / name).read_text("utf-8")
        found[name] = _data_url(_IMPORT.sub(by_path, source), "text/javascript")
    return found


def _data_url(text: str, kind: str) -> str:
    return f"data:{kind};charset=utf-8;base64,{b64encode(text.encode()).decode()}"
