"""Who takes part: from names, classes and folders to bots that are known to load."""

import os
import sys
from collections.abc import Iterable, Mapping
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import closing
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Any

from jackrow.arena import thinking
from jackrow.arena.plan import Source
from jackrow.arena.processes import Processes
from jackrow.arena.workers import WAKE_SECONDS
from jackrow.bots.built_in import BuiltIn
from jackrow.bots.failures import BotFailure
from jackrow.bots.isolation.limits import Limits
from jackrow.bots.isolation.remote import HostedBot
from jackrow.bots.loading import Maker, find_maker
from jackrow.bots.names import BotName, is_built_in, is_program
from jackrow.bots.programs import find_command
from jackrow.rules.notation import quote

Given = str | os.PathLike[str] | type | partial[Any]
"""A bot's name, a folder of entries, a class, or a class with parameters."""


@dataclass(frozen=True)
class Entrant:
    name: str
    source: Source
    is_entry: bool = False
    """From a folder, so that it is skipped if it is broken."""
    failure: BotFailure | None = None
    """Why it can't play."""
    file: str | None = None
    """Where its class was found. Like `extra_files`, it is known once the bot has been examined."""
    extra_files: tuple[str, ...] = ()


def is_folder(given: object) -> bool:
    if not isinstance(given, str | os.PathLike) or given == "" or is_built_in(given):
        return False
    return os.path.isdir(given)  # noqa: PTH112 (Path's own raises on a name that is too long for a file)


def gather(
    bots: Iterable[Given] | os.PathLike[str], leaving_out: str | os.PathLike[str] | None = None
) -> list[Entrant]:
    """Runs no bot's code."""
    listed: Any = [bots] if is_folder(bots) else bots
    if isinstance(listed, str) or not isinstance(listed, Iterable):
        raise ValueError(f'bots must be a list of names, as in ["hard", "medium"], not {quote(bots)}')
    entrants: list[Entrant] = []
    for given in listed:
        entrants += _entries_in(Path(given), leaving_out) if is_folder(given) else [_entrant(given)]
    taken = {each.name for each in entrants if not each.is_entry}
    for place, each in enumerate(entrants):
        if each.is_entry and each.name in taken:
            failure = each.failure or BotFailure("error", f"another bot is already called {each.name}")
            entrants[place] = replace(each, name=str(each.source), failure=failure)
        taken.add(entrants[place].name)
    return entrants


def by_name(entrant: Entrant) -> Entrant:
    """A class as another process can load it, or as it was if none can."""
    maker = entrant.source
    if not isinstance(maker, Maker) or maker.file is None or maker.kind.__module__ == "__main__":
        return entrant
    module = sys.modules[maker.kind.__module__]
    is_in_a_package = getattr(sys.modules.get(module.__package__ or ""), "__file__", None)
    source = module.__name__ if is_in_a_package else maker.file
    name = BotName(source, maker.kind.__name__, _settings(maker.parameters))
    is_plain = repr(name.parameters) == repr(dict(maker.parameters))
    if getattr(module, name.class_name, None) is not maker.kind or not is_plain:
        return entrant
    return replace(entrant, source=str(name))


def examine(entrants: list[Entrant], limits: Limits | None, workers: int) -> list[Entrant]:
    """Loads each bot once. A broken entry comes back with its failure, and any other bot raises."""
    if limits is None:
        with thinking.watched():
            return [_examine_here(each) for each in entrants]
    with ThreadPoolExecutor(workers, "arena") as threads, closing(Processes()) as processes:
        futures = [threads.submit(_examine_apart, each, limits, processes) for each in entrants]
        while wait(futures, WAKE_SECONDS).not_done:
            pass
    examined = [future.result() for future in futures]
    for each in examined:
        if each.failure and not each.is_entry:
            named = "" if each.failure.cause == "error" else f"{each.name} can't be loaded: "
            raise ValueError(f"{named}{each.failure}") from each.failure
    return examined


def _entries_in(folder: Path, leaving_out: str | os.PathLike[str] | None) -> list[Entrant]:
    entries = []
    for path in sorted(folder.iterdir(), key=lambda path: (path.stem.casefold(), path.name)):
        if path.name.startswith((".", "__")) or (
            leaving_out and path.resolve() == Path(leaving_out).resolve()
        ):
            continue
        if path.is_dir():
            entries.append(Entrant(path.name, str(path / "bot.py"), is_entry=True))
        elif path.suffix.lower() == ".py":
            entries.append(Entrant(path.stem, str(path), is_entry=True))
    if not entries:
        raise ValueError(f"{folder} holds no entries, which are NAME.py or NAME/bot.py")
    return entries


def _entrant(given: Given) -> Entrant:
    kind, parameters = given, {}
    if isinstance(given, partial) and not given.args:
        kind, parameters = given.func, given.keywords  # type: ignore[assignment]
    if isinstance(kind, type):
        name = kind.__name__ + _settings(parameters)
        return Entrant(name, Maker(name, kind, parameters))
    if callable(getattr(given, "choose", None)):
        raise ValueError(f"each game needs a new bot, so pass the class {type(given).__name__} itself")
    name = os.fspath(given) if isinstance(given, os.PathLike) else str(given)
    if is_built_in(given):
        return Entrant(name, BuiltIn.parse(name))
    if not is_program(name):
        BotName.parse(name if isinstance(given, os.PathLike) else given)
    return Entrant(name, name)


def _settings(parameters: Mapping[str, object]) -> str:
    """A value that is more than a word, such as an array, is only hinted at."""
    shown = {key: repr(value) for key, value in parameters.items()}
    return "".join(f",{key}={text if len(text) < 200 else '<large>'}" for key, text in shown.items())


def _examine_here(entrant: Entrant) -> Entrant:
    if isinstance(entrant.source, BuiltIn):
        return entrant
    thinking.now = (entrant.name,)
    maker = find_maker(entrant.source) if isinstance(entrant.source, str) else entrant.source
    return _with_files(entrant, maker.file, getattr(maker.make(0), "extra_files", ()))


def _examine_apart(entrant: Entrant, limits: Limits, processes: Processes) -> Entrant:
    source = entrant.source
    if entrant.failure or isinstance(source, BuiltIn):
        return entrant
    if not isinstance(source, str) or source.startswith("__main__:"):
        raise ValueError(
            f"{entrant.name} exists only in this program; for a process of its own, "
            "put it in a file, and give it only numbers and text as parameters"
        )
    if is_program(source):
        find_command(source)
        return entrant
    return processes.call(None, f"while loading {entrant.name}", _load, entrant, limits)


def _load(entrant: Entrant, limits: Limits) -> Entrant:
    """In a worker, which ends the bot's process however we end."""
    with closing(HostedBot(str(entrant.source), limits)) as bot:
        try:
            found = bot.new_game(0, 0)
        except BotFailure as failure:
            return replace(entrant, failure=failure)
    return _with_files(entrant, found.get("file"), found.get("extra_files", ()))


def _with_files(entrant: Entrant, file: str | None, extras: object) -> Entrant:
    listed = extras if isinstance(extras, Iterable) and not isinstance(extras, str) else [extras]
    return replace(entrant, file=file, extra_files=tuple(map(str, listed)))
