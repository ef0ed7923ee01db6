"""Bots and the coach in the app's own thread, which is not the page's."""

import asyncio
import secrets
from collections.abc import Callable, Generator
from typing import TypeVar, TypeVarTuple, cast

from jackrow.bots import load_bot
from jackrow.rules.game import View
from jackrow.server.rooms.scheduler import Decision
from jackrow.site.browser import Browser

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")

_STRETCH_SECONDS, _REST_SECONDS = 0.2, 0.01
"""How long work runs, and then rests. A request takes many turns of the event loop, so one is no rest."""


class Thinking:
    def __init__(self, browser: Browser) -> None:
        self._browser, self._lock, self._is_loaded = browser, asyncio.Lock(), False

    async def load(self) -> None:
        """Loads NumPy, the network and the kernel. A game against the simpler bots starts without them."""
        async with self._lock:
            if not self._is_loaded:
                await self._browser.unpack("coach")
                from jackrow.site import kernel

                kernel.install(self._browser, await self._browser.kernel())
                self._is_loaded = True

    async def decide(self, level: str, view: View) -> Decision:
        if level in ("hard", "expert"):
            await self.load()
        return Decision(load_bot(level, secrets.randbits(63)).choose(view), stood_in=False)


class SameThread:
    """A worker that runs in the app's own thread. Long work lets other requests in between its steps."""

    share_done = 0.0

    async def run(self, work: Callable[[*Arguments], T], *args: *Arguments) -> T:
        return work(*args)

    async def run_in_steps(
        self, work: Callable[[*Arguments], Generator[float, None, T]], *args: *Arguments
    ) -> T:
        steps, loop = work(*args), asyncio.get_running_loop()
        self.share_done, rested_at = 0.0, loop.time()
        while True:
            try:
                self.share_done = next(steps)
            except StopIteration as end:
                return cast(T, end.value)
            if loop.time() - rested_at > _STRETCH_SECONDS:
                await asyncio.sleep(_REST_SECONDS)
                rested_at = loop.time()

    def close(self) -> None:
        """Does nothing, since there is no process to end."""
