"""The bots that this server offers. They think in threads, so that no other table waits."""

import logging
import os
import secrets
from collections import defaultdict
from collections.abc import Mapping

import anyio

from jackrow.bots import LEVELS
from jackrow.bots.warmup import choose_promptly
from jackrow.rules.moves import Move, naming
from jackrow.rules.view import View
from jackrow.tables.refusals import Refusal
from jackrow.tables.table import STAND_IN_BOT

_OWN_BOT_SECONDS = 10
log = logging.getLogger(__name__)


class Bots:
    def __init__(self, own: Mapping[str, str]) -> None:
        self._own = own
        self.names = [*LEVELS, *own]
        # Each bot has its own threads, so that a slow one can't crowd out the quick ones.
        self._threads: dict[str, anyio.CapacityLimiter] = defaultdict(
            lambda: anyio.CapacityLimiter(2 * (os.cpu_count() or 1))
        )

    def read_occupant(self, occupant: str) -> str | None:
        """None for a person. A request can only pick a name from the list, never a path."""
        if occupant == "human":
            return None
        kind, _, name = occupant.partition(":")
        if kind != "bot":
            raise Refusal("bad_table", cause=f'a seat is "human" or "bot:LEVEL", not {occupant!r}')
        if name not in self.names:
            raise Refusal("unknown_bot", bot=name, bots=", ".join(self.names))
        return name

    async def choose(self, name: str, view: View) -> Move:
        """A game goes on even if its bot fails, or is no longer on offer."""
        try:
            with anyio.fail_after(None if name in LEVELS else _OWN_BOT_SECONDS):
                return await self._think(name if name in LEVELS else self._own[name], view)
        except Exception as error:
            # Its message might name the bot's cards.
            log.warning(
                "The bot %s failed (%s), so %s made its move.", name, type(error).__name__, STAND_IN_BOT
            )
            return await self._think(STAND_IN_BOT, view)

    async def _think(self, bot: str, view: View) -> Move:
        return await anyio.to_thread.run_sync(
            _legal_choice, bot, view, abandon_on_cancel=True, limiter=self._threads[bot]
        )


def _legal_choice(bot: str, view: View) -> Move:
    try:
        move = Move(choose_promptly(bot, view, secrets.randbits(63)))
    except SystemExit as error:
        raise RuntimeError from error
    can_name = not move.fives or any(set(move.fives) <= set(way.fives) for way in view.choices(move))
    if naming(move, ()) not in view.legal_moves() or not can_name:
        raise ValueError("an illegal move")
    return move
