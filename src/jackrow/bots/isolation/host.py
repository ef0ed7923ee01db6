"""The process of one Python bot. It is sent its own seat's views, and never the game."""

import json
import os
import pickle
import sys
import traceback
from collections.abc import Iterator
from pathlib import Path
from typing import Any, BinaryIO

from jackrow.bots.base import Bot
from jackrow.bots.chance import seed_global_chance
from jackrow.bots.failures import BotFailure, no_move, raised
from jackrow.bots.isolation import wire
from jackrow.bots.loading import Maker, find_maker
from jackrow.bots.names import BotName
from jackrow.rules.game import View
from jackrow.rules.moves import Move


def take_standard_streams() -> tuple[BinaryIO, BinaryIO]:
    """Returns the pipes for requests and answers, moved so that a bot's own I/O can't garble them."""
    requests, answers = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    sys.stdout = sys.stderr
    return requests, answers


class _Host:
    _bot: Bot
    _view: View

    def __init__(self, name: str, home: Path | None) -> None:
        self._name, self._home = name, home
        self._maker: Maker | None = None

    def new_game(self, seed: int, chance: int, move_time: float) -> str:
        try:
            self._maker = self._maker or find_maker(self._name, self._home)
        except ValueError as error:
            details = "".join(traceback.format_exception(error.__cause__)) if error.__cause__ else ""
            raise BotFailure("error", str(error), details) from None
        seed_global_chance(chance)
        try:
            self._bot = self._maker.make(seed, move_time)
        except ValueError as error:
            raise raised(error.__cause__ or error) from None
        extras = getattr(self._bot, "extra_files", ())
        return json.dumps({"file": self._maker.file, "extra_files": extras}, default=_plain)

    def choose(self, sent: View | wire.Change) -> str:
        self._view = sent if isinstance(sent, View) else wire.changed(self._view, sent)
        try:
            move: object = self._bot.choose(self._view)
        except BaseException as error:
            raise raised(error) from None
        if not isinstance(move, str):
            raise no_move(move)
        return move if isinstance(move, Move) else json.dumps({"move": move[:200]})


def _plain(value: object) -> object:
    return list(value) if isinstance(value, set) else str(value)


def _requests(pipe: BinaryIO) -> Iterator[Any]:
    try:
        while True:
            yield pickle.load(pipe)
    except EOFError:
        os._exit(0)  # Without waiting for any thread of the bot's.


def _put_first(folder: Path) -> None:
    """Puts a folder on the path before any other bot's, but after what is installed.

    Otherwise an entry called numpy.py would hide NumPy.
    """
    installed = [path for path in sys.path if path.startswith((sys.prefix, sys.base_prefix))]
    sys.path[:] = dict.fromkeys([*installed, str(folder), *sys.path])


def _load_kernel() -> str:
    from jackrow.bots.warmup import load_kernel

    load_kernel()
    return "{}"


def main() -> None:
    requests, answers = take_standard_streams()
    sys.stderr.reconfigure(encoding="utf-8", errors="replace")  # type: ignore[union-attr]
    home, name, printed = sys.argv.pop(), sys.argv.pop(), sys.stderr
    if home or (parts := BotName.parse(name)).is_file:
        _put_first(Path(home) if home else Path(parts.source).resolve().parent)
    host = _Host(name, Path(home) if home else None)
    for request in _requests(requests):
        try:
            if isinstance(request, dict):
                answer = host.new_game(**request)
            else:
                answer = _load_kernel() if isinstance(request, str) else host.choose(request)
        except BotFailure as failure:
            answer = json.dumps(vars(failure))
        if not printed.closed:
            printed.flush()
        answers.write(f"{answer}\n".encode())
        answers.flush()


if __name__ == "__main__":
    main()
