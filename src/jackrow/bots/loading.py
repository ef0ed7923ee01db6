"""Loads a bot from its name."""

import inspect
import sys
import traceback
from collections.abc import Mapping
from functools import partial
from importlib import import_module
from pathlib import Path
from types import ModuleType

from jackrow.bots import importing
from jackrow.bots.base import Bot
from jackrow.bots.built_in import BuiltIn
from jackrow.bots.names import BotName, is_built_in, is_program, settings_text
from jackrow.rules.shuffle import check_seed


def load_bot(name: str, seed: int | None = None) -> Bot:
    """Makes a bot from its name.

    The name is in `LEVELS`, or is `my_bot.py`, `my_bot.py:MyBot`, `package.module:MyBot` or `exec:COMMAND`.
    Parameters follow the name, as in `my_bot.py,depth=3`, `hard,weights=FILE` or `expert,effort=N`.
    The same seed gives the same moves. Your class is given it if it has a `seed` parameter.
    ValueError says why a bot can't be loaded. Loading a class runs its file, so trust the name.
    """
    if seed is not None:
        seed = check_seed(seed)
    if is_built_in(name):
        return BuiltIn.parse(name).make(seed)
    if is_program(name):
        from jackrow.bots.programs import Program

        return Program(name, seed)
    return find_maker(name).make(seed)


class Maker:
    """Makes bots of one class, with the same parameters."""

    def __init__(
        self, name: str, kind: type, parameters: Mapping[str, object], module: ModuleType | None = None
    ) -> None:
        if not _is_bot(kind):
            raise ValueError(f"the class {kind.__name__} in {name} needs a method choose(self, view)")
        self.name, self.kind, self.parameters = name, kind, parameters
        self.file: str | None = getattr(module or sys.modules.get(kind.__module__), "__file__", None)
        try:
            self._takes: Mapping[str, inspect.Parameter] = inspect.signature(kind).parameters
        except ValueError:  # It extends a class that is written in C.
            self._takes = {}

    def make(self, seed: int | None, move_time: float | None = None) -> Bot:
        offered: dict[str, object] = {"seed": seed} if "seed" in self._takes else {}
        if (timed := self._takes.get("move_time")) and (move_time or timed.default is timed.empty):
            offered["move_time"] = move_time
        try:
            bot: Bot = self.kind(**{**offered, **self.parameters})
        except (Exception, SystemExit) as error:
            raise ValueError(f"{self.name} can't be created: {_describe(error)}") from error
        return bot


def maker_of(given: object) -> Maker | None:
    """Returns a Maker for a class, or a `functools.partial` of one.

    None for anything that could be a name.
    """
    kind, parameters = given, {}
    if isinstance(given, partial):
        if given.args:
            raise ValueError("give a bot's parameters by keyword, as in partial(MyBot, depth=3)")
        kind, parameters = given.func, given.keywords
    if isinstance(kind, type):
        return Maker(kind.__name__ + settings_text(parameters), kind, parameters)
    if callable(getattr(given, "choose", None)):
        raise ValueError(f"each game needs a new bot, so pass the class {type(given).__name__} itself")
    return None


def find_maker(name: str, folder: Path | None = None) -> Maker:
    """Imports a Python bot by name, and returns its Maker. A module is looked for in `folder`, if given."""
    parts = BotName.parse(name)
    source = parts.source
    if parts.is_file and not Path(source).is_file():
        raise ValueError(f"there is no file {source}")
    try:
        if parts.is_file:
            module = importing.import_file(Path(source).resolve())
        else:
            module = importing.import_from(folder, source) if folder else import_module(source)
    except (Exception, SystemExit) as error:
        raise ValueError(f"{source} can't be imported: {_describe(error)}") from error
    found = getattr(module, parts.class_name, None) if parts.class_name else _only_bot(module, source)
    if not isinstance(found, type):
        raise ValueError(f"{source} has no class {parts.class_name}")
    return Maker(name, found, parts.parameters, module)


def _is_bot(kind: object) -> bool:
    return isinstance(kind, type) and callable(getattr(kind, "choose", None))


def _only_bot(module: ModuleType, source: str) -> type:
    """Finds a module's one bot. Its own classes go before imported ones, and a class before its bases."""
    bots = {kind: name for name, kind in vars(module).items() if _is_bot(kind) and name[0] != "_"}
    found = [kind for kind in bots if kind.__module__ == module.__name__]
    found = found or [kind for kind in bots if not kind.__module__.startswith("jackrow.")]
    found = [kind for kind in found if not any(kind in other.__mro__[1:] for other in found)]
    if not found:
        raise ValueError(f"{source} has no class with a method choose(self, view)")
    if len(found) > 1:
        names = [bots[kind] for kind in found]
        raise ValueError(
            f"{source} has several bots: {', '.join(names)}. "
            f"Name one, as in {Path(source).name}:{names[0]}, or start the others' names with _"
        )
    only: type = found[0]
    return only


def _describe(error: BaseException) -> str:
    frames = traceback.extract_tb(error.__traceback__)[1:]
    own = [
        frame
        for frame in frames
        if frame.filename not in (__file__, importing.__file__) and "importlib" not in frame.filename
    ]
    place = f" ({Path(own[-1].filename).name}, line {own[-1].lineno})" if own else ""
    return f"{type(error).__name__}: {error}{place}"
