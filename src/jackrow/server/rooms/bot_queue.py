"""Whose bot thinks first. A person's opponent never waits; bots that play each other take what is left."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from itertools import chain


class BotQueue:
    """The queue for one bot's moves. Each bot has its own, so a slow one can't hold up the quick ones."""

    def __init__(self, cores: int) -> None:
        self._spare = max(1, cores // 2)
        """How many more may think now.

        Below 0 while people's tables take more than the bots' share of cores.
        """
        self._waiting: dict[asyncio.Future[None], Callable[[], bool]] = {}

    @asynccontextmanager
    async def turn(self, for_people: bool, is_watched: Callable[[], bool]) -> AsyncIterator[None]:
        called: asyncio.Future[None] = asyncio.get_running_loop().create_future()
        if for_people or self._spare > 0:
            self._call(called)
        else:
            self._waiting[called] = is_watched
        try:
            await called
            yield
        finally:
            if self._waiting.pop(called, None) is None and not called.cancelled():
                self._spare += 1
            while self._spare > 0 and self._waiting:
                watched = (each for each, is_watched in self._waiting.items() if is_watched())
                self._call(next(chain(watched, self._waiting)))

    def _call(self, called: asyncio.Future[None]) -> None:
        self._waiting.pop(called, None)
        if not called.cancelled():
            self._spare -= 1
            called.set_result(None)
