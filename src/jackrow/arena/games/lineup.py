"""The bots at a match's table, in this process or in their own."""

import sys
from contextlib import AbstractContextManager, chdir, nullcontext, redirect_stderr, redirect_stdout
from dataclasses import replace
from pathlib import Path
from typing import Any, TextIO

from jackrow.arena.entrants.snapshots import Copy
from jackrow.arena.games.plan import Plan, Source
from jackrow.bots import Bot
from jackrow.bots.built_in import BuiltIn
from jackrow.bots.failures import no_move, raised
from jackrow.bots.isolation.limits import Limits
from jackrow.bots.isolation.process import Printed
from jackrow.bots.isolation.remote import HostedBot, RemoteBot
from jackrow.bots.loading import Maker, find_maker
from jackrow.bots.programs import Program
from jackrow.bots.warmup import load_kernel
from jackrow.rules.game import Game, View


class LocalBot:
    """A bot in this process, behind the same methods as a RemoteBot."""

    megabytes = charged = 0.0
    _bot: Bot

    def __init__(self, source: Source) -> None:
        self.printed = Printed()
        self._at_home = working_directory(source)
        with self._at_home:
            self._make = maker_for(source).make
        if isinstance(source, BuiltIn):  # So that compiling is not timed.
            replace(source, effort=0).make(0).choose(Game(seed=0).view(0))

    def new_game(self, seed: int, chance: int) -> None:
        try:
            with self._at_home:
                self._bot = self._make(seed)
        except ValueError as error:
            raise raised(error.__cause__ or error) from None

    def choose(self, view: View) -> str:
        try:
            with self._at_home:
                move: object = self._bot.choose(view)
        except (Exception, SystemExit) as error:
            raise raised(error) from None
        if not isinstance(move, str):
            raise no_move(move)
        return move

    def close(self) -> None:
        pass


class _LoggedBot(LocalBot):
    """A local bot whose output is kept for its log.

    It is still shown, since it may be a debugger's prompt.
    """

    def choose(self, view: View) -> str:
        with redirect_stdout(_Tee(sys.stdout, self.printed)), redirect_stderr(_Tee(sys.stderr, self.printed)):
            return super().choose(view)


class _Tee:
    """A stream that both shows and keeps what is written.

    It is not one of `io`'s classes: their finaliser calls `flush`, and drops a Ctrl-C that arrives just then.
    """

    def __init__(self, shown: TextIO, kept: Printed) -> None:
        self._shown, self._kept = shown, kept

    def write(self, text: str) -> int:
        self._kept.add(text.encode(errors="replace"))
        return self._shown.write(text)

    def __getattr__(self, name: str) -> Any:
        return getattr(self._shown, name)


def maker_for(source: Source) -> Maker | BuiltIn:
    if isinstance(source, Copy):
        return find_maker(source.name, _path(source.home))
    return find_maker(source) if isinstance(source, str) else source


def working_directory(source: Source) -> AbstractContextManager[None]:
    return chdir(source.works_in) if isinstance(source, Copy) and source.works_in else nullcontext()


def in_own_process(source: Copy | str, limits: Limits) -> RemoteBot:
    if isinstance(source, str):
        return HostedBot(source, limits)
    if source.uses_kernel:
        load_kernel()  # Compiled here, it costs the bot neither time nor memory.
    if source.command:
        return Program(source.command, limits=limits, folder=_path(source.works_in))
    return HostedBot(source.name, limits, _path(source.works_in), _path(source.home), source.uses_kernel)


def _path(text: str) -> Path | None:
    return Path(text) if text else None


class Lineup:
    """A match's bots, with a separate instance of each for every seat.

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
        assert not isinstance(source, Maker)
        return in_own_process(source, limits)
