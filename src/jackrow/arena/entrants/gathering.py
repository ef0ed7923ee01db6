"""Who takes part: from names, classes and folders to entrants. None of this runs a bot's code."""

import os
import re
import sys
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Any

from jackrow.bots.built_in import BuiltIn
from jackrow.bots.failures import BotFailure
from jackrow.bots.loading import Maker, maker_of
from jackrow.bots.names import PROGRAM, BotName, is_built_in, is_program, settings_text
from jackrow.records.files import read_bytes
from jackrow.records.lines import read_text
from jackrow.rules.notation import quote

Given = str | os.PathLike[str] | type | partial[Any]
"""A bot's name, `NAME=BOT`, a folder of entries, a class, or a class with parameters."""
_NAMED = re.compile(r"(?P<name>[^=,:/\\]+)=(?P<bot>.+)", re.DOTALL)
_STARTS = ("command.txt", "bot.py", "bot.js")
_SHAPES = "NAME.py, NAME.js, or a folder with bot.py, bot.js or command.txt"


@dataclass(frozen=True)
class Entrant:
    name: str
    source: str | Maker | BuiltIn
    """A user's bot by the name that `load_bot` takes, a class, or one of ours."""
    typed: str
    """What enters it alone on a command line."""
    is_entry: bool = False
    """Whether it came from a folder of entries, so that it is skipped if it is broken."""
    runs_at_home: bool = False
    """Whether its own folder is its working directory."""
    is_sealed: bool = False
    """Whether it sees only its own files there, and what it writes is dropped."""
    folder: Path | None = None
    """Its folder, if the entry is one. All that is in it belongs to the bot."""
    failure: BotFailure | None = None
    """Why it can't play."""
    is_bot: bool = True
    """False for a file that only lies among the entries."""


def is_folder(given: object) -> bool:
    if not isinstance(given, str | os.PathLike) or given == "" or is_built_in(given):
        return False
    return os.path.isdir(given)  # noqa: PTH112 (Path's own raises on a name that is too long for a file)


def is_one_entry(folder: Path) -> bool:
    return any((folder / name).is_file() for name in _STARTS)


def gather(bots: Iterable[Given] | os.PathLike[str], leaving_out: Iterable[Path] = ()) -> list[Entrant]:
    """Turns names, classes and folders into entrants.

    `leaving_out` are the folders that the run writes to.
    """
    listed: Any = [bots] if is_folder(bots) else bots
    if isinstance(listed, str) or not isinstance(listed, Iterable):
        raise ValueError(f'bots must be a list of names, as in ["hard", "medium"], not {quote(bots)}')
    entrants: list[Entrant] = []
    for given in listed:
        entrants += _entries_in(Path(given), list(leaving_out)) if is_folder(given) else [_entrant(given)]
    taken = {each.name for each in entrants if not each.is_entry}
    for place, each in sorted(enumerate(entrants), key=lambda pair: bool(pair[1].failure)):
        if each.is_entry and each.name in taken:
            failure = each.failure or BotFailure("error", f"another bot is already called {each.name}")
            entrants[place] = replace(each, name=each.typed.partition("=")[2], failure=failure)
        taken.add(entrants[place].name)
    return entrants


def on_trial(entrant: Entrant) -> Entrant:
    """A bot that runs in its own folder, sealed as it would be in a contest."""
    return replace(entrant, is_sealed=entrant.runs_at_home)


def entry_at(path: Path) -> Entrant:
    """A file or a folder, as one entry of a contest."""
    is_bot = path.is_dir() or path.suffix.lower() in (".py", ".js")
    name = path.stem if is_bot and not path.is_dir() else path.name or path.resolve().name
    typed = f"{name if _NAMED.fullmatch(f'{name}=x') and '=' not in name else 'entry'}={path}"
    entrant = Entrant(name, str(path), typed, is_entry=True, runs_at_home=True, is_sealed=True)
    is_hidden = path.name.startswith((".", "__")) and path.name != ".."
    try:
        if is_hidden:
            raise ValueError("a name that starts with . or __ is not entered")
        if not is_bot:
            raise ValueError(f"it is not an entry, which is {_SHAPES}")
        return replace(entrant, source=_start_of(path), folder=path) if path.is_dir() else entrant
    except ValueError as error:
        return replace(
            entrant,
            name=path.name or name,
            is_bot=is_bot and not is_hidden,
            failure=BotFailure("error", str(error)),
        )


def by_name(entrant: Entrant) -> Entrant:
    """Replaces an entrant's class with a name that another process can load, if there is one."""
    maker = entrant.source
    if not isinstance(maker, Maker) or maker.file is None or maker.kind.__module__ == "__main__":
        return entrant
    module = sys.modules[maker.kind.__module__]
    is_in_a_package = getattr(sys.modules.get(module.__package__ or ""), "__file__", None)
    source = module.__name__ if is_in_a_package else maker.file
    name = BotName(source, maker.kind.__name__, settings_text(maker.parameters))
    is_plain = repr(name.parameters) == repr(dict(maker.parameters))
    if getattr(module, name.class_name, None) is not maker.kind or not is_plain:
        return entrant
    return replace(entrant, source=str(name))


def _entries_in(folder: Path, leaving_out: list[Path]) -> list[Entrant]:
    paths = sorted(folder.iterdir(), key=lambda path: (path.stem.casefold(), path.name))
    paths = [path for path in paths if Path(os.path.realpath(path)) not in leaving_out]
    entries = [entry_at(path) for path in paths if path.name != "__pycache__"]
    if not entries:
        raise ValueError(f"{folder} holds no entries, which are {_SHAPES}")
    return entries


def _start_of(folder: Path) -> str:
    """The name of the bot in an entry's folder."""
    start = next((folder / name for name in _STARTS if (folder / name).is_file()), None)
    if start is None:
        held = ", ".join(sorted(path.name for path in folder.iterdir())[:5]) or "nothing"
        raise ValueError(f"there is no file bot.py, bot.js or command.txt in {folder}, which holds {held}")
    if start.suffix != ".txt":
        return str(start)
    lines = [line.strip() for line in read_text(read_bytes(start), str(start)).splitlines()]
    commands = [line for line in lines if line and not line.startswith("#")]
    if len(commands) != 1:
        raise ValueError(f"{start} must hold one line, the program's command, and it has {len(commands)}")
    return PROGRAM + commands[0].removeprefix(PROGRAM)


def _entrant(given: Given) -> Entrant:
    if maker := maker_of(given):
        return Entrant(maker.name, maker, maker.name)
    name = os.fspath(given) if isinstance(given, os.PathLike) else str(given)
    if isinstance(given, str) and not os.path.exists(name) and (named := _NAMED.fullmatch(name)):  # noqa: PTH110
        return replace(_named(named["bot"]), name=named["name"].strip() or "_", typed=name)
    if is_built_in(given):
        return Entrant(name, BuiltIn.parse(name), name)
    if not is_program(name):
        BotName.parse(name if isinstance(given, os.PathLike) else given)
    return Entrant(name, name, name)


def _named(bot: str) -> Entrant:
    """Reads the BOT of `NAME=BOT`. A folder is then one entry, and a lone file runs as in a contest."""
    if is_folder(bot):
        return Entrant(bot, _start_of(Path(bot)), bot, runs_at_home=True, folder=Path(bot))
    return replace(_entrant(bot), runs_at_home=os.path.isfile(bot))  # noqa: PTH113
