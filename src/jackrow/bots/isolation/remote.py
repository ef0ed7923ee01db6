"""A bot in another process, as the referee sees it."""

import json
import os
import pickle
import sys
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, get_args

from jackrow.bots.failures import BotFailure, Cause
from jackrow.bots.isolation import wire
from jackrow.bots.isolation.limits import Limits
from jackrow.bots.isolation.process import BotProcess, Printed
from jackrow.rules.game import View
from jackrow.rules.notation import quote

_SECONDS_FOR_THE_KERNEL = 600


class RemoteBot(ABC):
    """A bot that plays game after game in one process.

    A failure raises BotFailure. A process that was ended is replaced by a new one.
    """

    def __init__(self, limits: Limits | None, folder: Path | None) -> None:
        """Sets the bot up to run in `folder`, without starting its process."""
        self.printed = Printed()
        self.charged = 0.0
        """The seconds that its latest move was charged."""
        self._limits, self._folder = limits, folder
        self._process: BotProcess | None = None

    @abstractmethod
    def new_game(self, seed: int | None, chance: int | None = None) -> object:
        """Starts a game. `seed` is for the bot, and `chance` for its process's global generators."""

    @abstractmethod
    def choose(self, view: View) -> str: ...

    @property
    def megabytes(self) -> float:
        return self._process.megabytes if self._process else 0

    def close(self) -> None:
        if self._process:
            self._process.close()

    def _open(self, command: Sequence[str], environment: Mapping[str, str]) -> BotProcess:
        memory = self._limits.memory if self._limits else None
        self._process = BotProcess(command, environment, memory, self.printed, self._folder)
        return self._process


class HostedBot(RemoteBot):
    """A Python bot in one seat, run by `host`. Views go out as pickles, and only text comes back."""

    _limits: Limits

    def __init__(
        self,
        name: str,
        limits: Limits,
        folder: Path | None = None,
        home: Path | None = None,
        uses_kernel: bool = False,
    ) -> None:
        """Sets the bot up. `home` is where its module lies, if it is named by one."""
        super().__init__(limits, folder)
        self._arguments, self._uses_kernel = [name, str(home or "")], uses_kernel
        self._sent: View | None = None
        self._is_new_game = True

    def new_game(self, seed: int | None, chance: int | None = None) -> dict[str, Any]:
        """Starts a game, and the process if need be. Returns the bot's `file` and its `extra_files`."""
        if not (self._process and self._process.is_open):
            command = [sys.executable, "-P", "-m", "jackrow.bots.isolation.host", *self._arguments]
            self._open(command, {"PYTHONPATH": os.pathsep.join(map(os.path.abspath, sys.path))})
            self._sent = None
            if self._uses_kernel:
                self._ask(wire.LOAD_KERNEL, _SECONDS_FOR_THE_KERNEL, "to load jackrow's compiled code")
        self._is_new_game = True
        request = {"seed": seed, "chance": chance, "move_time": self._limits.move_time}
        return self._read(self._ask(request, self._limits.start_time, "to start"))

    def choose(self, view: View) -> str:
        request = wire.change(self._sent, view, self._is_new_game) if self._sent else view
        self._sent, self._is_new_game = view, False
        line = self._ask(request, self._limits.move_time, "for a move")
        self.charged = self._process.charged if self._process else 0
        answer = str(self._read(line).get("move")) if line.startswith("{") else line
        try:
            return wire.read_move(answer)
        except ValueError:
            return answer  # The referee says what is wrong with it.

    def _ask(self, request: object, seconds: float, doing: str) -> str:
        assert self._process
        return self._process.ask(pickle.dumps(request), seconds, doing)

    def _read(self, line: str) -> dict[str, Any]:
        assert self._process
        try:
            answer = dict(json.loads(line))
        except (ValueError, TypeError, RecursionError):
            raise self._process.fail("illegal", f"it answered {quote(line)}") from None
        if answer.get("cause") in get_args(Cause):
            raise BotFailure(answer["cause"], str(answer.get("message")), str(answer.get("details")))
        return answer
