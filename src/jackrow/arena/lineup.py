"""The bots at a match's table, in this process or in their own."""

import io
import sys
from contextlib import redirect_stderr, redirect_stdout
from dataclasses import replace
from typing import TextIO

from jackrow.arena.plan import Plan, Source
from jackrow.bots import Bot
from jackrow.bots.built_in import BuiltIn
from jackrow.bots.failures import no_move, raised
from jackrow.bots.isolation.process import Printed
from jackrow.bots.isolation.remote import HostedBot, RemoteBot
from jackrow.bots.loading import find_maker
from jackrow.bots.names import is_program
from jackrow.bots.programs import Program
from jackrow.rules.game import Game
from jackrow.rules.view import View


class LocalBot:
    """A bot in this process, behind the same methods as a RemoteBot."""

    megabytes = 0.0
    _bot: Bot

    def __init__(self, source: Source) -> None:
        self.printed = Printed()
        self._make = (find_maker(source) if isinstance(source, str) else source).make
        if isinstance(source, BuiltIn):  # So that compiling is not timed.
            replace(source, effort=0).make(0).choose(Game(seed=0).view(0))

    def new_game(self, seed: int, chance: int) -> None:
        try:
            self._bot = self._make(seed)
        except ValueError as error:
            raise raised(error.__cause__ or error) from None

    def choose(self, view: View) -> str:
        try:
            move: object = self._bot.choose(view)
        except (Exception, SystemExit) as error:
            raise raised(error) from None
        if not isinstance(move, str):
            raise no_move(move)
        return move

    def close(self) -> None:
        pass


class _LoggedBot(LocalBot):
    """What it prints is still shown, since that may be a debugger's prompt."""

    def choose(self, view: View) -> str:
        with redirect_stdout(_Tee(sys.stdout, self.printed)), redirect_stderr(_Tee(sys.stderr, self.printed)):
            return super().choose(view)


class _Tee(io.TextIOBase):
    def __init__(self, shown: TextIO, kept: Printed) -> None:
        self._shown, self._kept = shown, kept

    def write(self, text: str) -> int:
        self._kept.add(text.encode(errors="replace"))
        return self._shown.write(text)

    def flush(self) -> None:
        self._shown.flush()


class Lineup:
    """Each bot is there once for each seat.

    A deal is played from every side, so a process that changed seats would have seen its opponent's hand.
    The matches of a round robin share their deals, so no process serves in two of them either.
    """

    def __init__(self, plan: Plan) -> None:
        self.plan = plan
        self.seated = {
            (bot, seat): self._seat(source)
            for bot, source in enumerate(plan.sources)
            for seat in range(plan.players)
        }

    def close(self) -> None:
        for bot in self.seated.values():
            bot.close()

    def _seat(self, source: Source) -> LocalBot | RemoteBot:
        limits = self.plan.limits
        if isinstance(source, BuiltIn):
            return LocalBot(source)
        if limits is None:
            return _LoggedBot(source) if self.plan.keeps_logs else LocalBot(source)
        assert isinstance(source, str)
        return Program(source, limits=limits) if is_program(source) else HostedBot(source, limits)
