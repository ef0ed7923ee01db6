"""The bots that this server offers. They think in threads, so that no other table waits."""

import logging
import re
import secrets
from collections import defaultdict
from collections.abc import Mapping
from traceback import format_exception

import anyio

from jackrow.bots import LEVELS
from jackrow.bots.failures import BotFailure, legal_move, printable
from jackrow.bots.isolation.limits import Limits
from jackrow.bots.names import is_program
from jackrow.bots.programs import Program
from jackrow.bots.warmup import choose_promptly
from jackrow.cores import usable_cores
from jackrow.rules.game import View
from jackrow.rules.moves import Move
from jackrow.server.rooms.scheduler import Decision
from jackrow.tables.table import STAND_IN_BOT

_OWN_BOT_SECONDS = 10
_CARD = re.compile(r"\b[2-9TJQKA][SHDC](?=\b|x)")
log = logging.getLogger(__name__)


class Bots:
    def __init__(self, own: Mapping[str, str]) -> None:
        self._own = own
        # Each bot has its own threads, so that a slow one can't crowd out the quick ones.
        self._threads: dict[str, anyio.CapacityLimiter] = defaultdict(
            lambda: anyio.CapacityLimiter(2 * usable_cores())
        )
        self._idle_programs: dict[str, list[Program]] = defaultdict(list)

    async def decide(self, name: str, view: View) -> Decision:
        """Gets the named bot's move.

        If that bot fails, or is no longer on offer, the stand-in moves instead.
        """
        try:
            source = name if name in LEVELS else self._own[name]
            # A program is held to its limits, and ended. A thread can only be left behind.
            with anyio.fail_after(None if name in LEVELS or is_program(source) else _OWN_BOT_SECONDS):
                return Decision(await self._think(source, view), stood_in=False)
        except Exception as error:
            log.warning(
                "The bot %s failed (%s), so %s made its move.\n%s",
                name,
                error.cause if isinstance(error, BotFailure) else type(error).__name__,
                STAND_IN_BOT,
                _account_of(error),
            )
            return Decision(await self._think(STAND_IN_BOT, view), stood_in=True)

    async def _think(self, bot: str, view: View) -> Move:
        choice = self._programs_choice if is_program(bot) else _legal_choice
        return await anyio.to_thread.run_sync(
            choice, bot, view, abandon_on_cancel=True, limiter=self._threads[bot]
        )

    def _programs_choice(self, bot: str, view: View) -> Move:
        """Asks any idle process of a program for a move.

        Each move is a new game to it, just as a class gets a new instance for each.
        """
        idle = self._idle_programs[bot]
        try:
            program = idle.pop()
        except IndexError:
            program = Program(bot, limits=Limits(move_time=_OWN_BOT_SECONDS))
        program.new_game(secrets.randbits(32))
        program.printed.take()
        move = program.choose(view)
        idle.append(program)
        return move


def _legal_choice(bot: str, view: View) -> Move:
    try:
        return legal_move(choose_promptly(bot, view, secrets.randbits(63)), view)
    except SystemExit as error:
        raise RuntimeError("it tried to end the process") from error


def _account_of(error: Exception) -> str:
    """Describes a bot's failure with every card masked: whoever reads the log may be playing against it."""
    if isinstance(error, TimeoutError) and not error.args:
        return f"It took more than {_OWN_BOT_SECONDS} s."
    text = f"{error}\n{error.details}" if isinstance(error, BotFailure) else "".join(format_exception(error))
    return "\n".join(f"  {printable(line)}" for line in _CARD.sub("??", text).splitlines())
