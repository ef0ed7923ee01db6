"""From a bot's name to the bot."""

import hashlib
import inspect
import sys
import traceback
from importlib import import_module
from importlib.machinery import SourceFileLoader
from importlib.util import module_from_spec, spec_from_loader
from pathlib import Path
from types import ModuleType

from jackrow.bots.base import LEVELS, Bot
from jackrow.bots.simple import SimpleBot
from jackrow.rules.notation import quote
from jackrow.rules.shuffle import check_seed


def load_bot(name: str, seed: int | None = None) -> Bot:
    """One of `LEVELS`, or your own class as `my_bot.py:MyBot` or `package.module:MyBot`.

    The same seed gives the same moves. Your class is given it if it has a `seed` parameter.
    ValueError says why a bot can't be loaded. Loading a class runs its file, so trust the name.
    """
    if seed is not None:
        seed = check_seed(seed)
    if name in ("hard", "expert"):
        from jackrow.bots.strong import StrongBot

        return StrongBot(name, seed)
    if name in LEVELS:
        return SimpleBot(name, seed)
    source, _, class_name = name.rpartition(":") if isinstance(name, str) else ("", "", "")
    if not source or not class_name.isidentifier():
        raise ValueError(
            f"there is no bot called {quote(name)}; choose from {', '.join(LEVELS)}, "
            "or name your own as my_bot.py:MyBot or package.module:MyBot"
        )
    return _build(_find_class(source, class_name), name, seed)


def _find_class(source: str, class_name: str) -> type:
    is_file = source.lower().endswith(".py")
    if is_file and not Path(source).is_file():
        raise ValueError(f"there is no file {source}")
    try:
        module = _import_file(Path(source).resolve()) if is_file else import_module(source)
    except (Exception, SystemExit) as error:
        raise ValueError(f"{source} can't be imported: {_describe(error)}") from error
    found = getattr(module, class_name, None)
    if not isinstance(found, type):
        raise ValueError(f"{source} has no class {class_name}")
    if not callable(getattr(found, "choose", None)):
        raise ValueError(f"{class_name} in {source} needs a method choose(self, view)")
    return found


def _import_file(path: Path) -> ModuleType:
    """A match loads a bot for every game, so a file runs only once until it changes."""
    digest = hashlib.sha256(bytes(path) + path.read_bytes()).hexdigest()
    name = f"_jackrow_bot_{digest[:16]}"
    if name not in sys.modules:
        loader = SourceFileLoader(name, str(path))
        spec = spec_from_loader(name, loader)
        assert spec is not None
        if str(path.parent) not in sys.path:
            sys.path.append(str(path.parent))  # As a script can, it may import the files beside it.
        module = sys.modules[name] = module_from_spec(spec)
        try:
            exec(loader.source_to_code(path.read_bytes(), str(path)), vars(module))
        except BaseException:
            del sys.modules[name]
            raise
    return sys.modules[name]


def _build(kind: type, name: str, seed: int | None) -> Bot:
    try:
        bot: Bot = kind(seed=seed) if "seed" in inspect.signature(kind).parameters else kind()
    except (Exception, SystemExit) as error:
        raise ValueError(f"{name} can't be created: {_describe(error)}") from error
    return bot


def _describe(error: BaseException) -> str:
    frames = traceback.extract_tb(error.__traceback__)[1:]
    own = [frame for frame in frames if frame.filename != __file__ and "importlib" not in frame.filename]
    place = f" ({Path(own[-1].filename).name}, line {own[-1].lineno})" if own else ""
    return f"{type(error).__name__}: {error}{place}"
