"""How a route has its thinking done: in its turn, in a worker, and only while its asker waits."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from typing import TypeVar, TypeVarTuple

from fastapi import Request

from jackrow.server.gate import limits
from jackrow.server.services import services_of
from jackrow.server.study.fair_queue import Asker
from jackrow.server.study.workers import Worker
from jackrow.tables.refusals import Refusal

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")


class Thinker:
    """Thinks for one request, whose body must have been read. It never waits for a review."""

    def __init__(self, request: Request, player: str | None) -> None:
        self._request, self.services = request, services_of(request)
        self.asker = Asker(limits.address_of(request.scope), player or "")

    async def run(self, work: Callable[[*Arguments], T], *args: *Arguments) -> T:
        async with self.turn() as worker:
            return await worker.run(work, *args)

    def require_room(self) -> None:
        """Refuse now if a turn would be refused."""
        self.services.workers.require_room(self.asker.address)

    @asynccontextmanager
    async def turn(self, *, refusable: bool = True) -> AsyncIterator[Worker]:
        with self.services.workers.turn(self.asker, refusable=refusable) as turn:
            yield await self.unless_gone(turn)

    async def unless_gone(self, result: Awaitable[T]) -> T:
        """Wait for it, but cancel it if the asker hangs up first."""
        wanted, gone = asyncio.ensure_future(result), asyncio.create_task(self._hang_up())
        try:
            await asyncio.wait((wanted, gone), return_when=asyncio.FIRST_COMPLETED)
            if not wanted.done():
                raise Refusal("bad_request", cause="the connection was closed before the answer")
            return wanted.result()
        finally:
            wanted.cancel()
            gone.cancel()

    async def _hang_up(self) -> None:
        while (await self._request.receive())["type"] != "http.disconnect":
            pass
