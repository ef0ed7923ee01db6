"""The workers that think for requests, and whose turn it is to use one."""

import asyncio
from collections.abc import Callable, Generator, Iterator
from contextlib import contextmanager
from typing import Protocol, TypeVar, TypeVarTuple

from jackrow.server.gate import limits
from jackrow.server.study.fair_queue import Asker, FairQueue
from jackrow.tables.refusals import Refusal

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")


class Worker(Protocol):
    @property
    def share_done(self) -> float:
        """The share that is done, as the latest `run_in_steps` has reported it."""

    async def run(self, work: Callable[[*Arguments], T], *args: *Arguments) -> T:
        """Call a function where it holds up no move. It, its arguments and its answer may be pickled."""

    async def run_in_steps(
        self, work: Callable[[*Arguments], Generator[float, None, T]], *args: *Arguments
    ) -> T:
        """Like `run`, for long work that yields the share that is done now and then."""

    def close(self) -> None: ...


Turn = asyncio.Future[Worker]


class Workers:
    """Lends each worker to one asker at a time. Addresses take turns, and so do the players behind each."""

    def __init__(self, count: int, new_worker: Callable[[], Worker]) -> None:
        self._all = [new_worker() for _ in range(count)]
        # The last to be used is the first to be lent, so a quiet server starts only one.
        self._idle = list(self._all)
        self._queue: FairQueue[Turn] = FairQueue()

    def require_room(self, address: str) -> None:
        if self._queue.count(address) >= limits.WAITING_PER_ADDRESS or self._queue.count() >= limits.WAITING:
            raise Refusal("too_many_reviews")

    @contextmanager
    def turn(self, asker: Asker, *, refusable: bool = True) -> Iterator[Turn]:
        """Join the queue, and get a future of the worker. Leaving the block gives up place or worker."""
        if refusable:
            self.require_room(asker.address)
        turn: Turn = asyncio.get_running_loop().create_future()
        self._queue.add(asker, turn)
        self._lend()
        try:
            yield turn
        finally:
            self._queue.discard(asker, turn)
            if turn.done() and not turn.cancelled():
                self._idle.append(turn.result())
                self._lend()

    def ahead_of(self, turn: Turn) -> int:
        """How many turns have to end before this one starts."""
        return next((place for place, each in enumerate(self._queue, 1) if each is turn), 0)

    def close(self) -> None:
        for worker in self._all:
            worker.close()

    def _lend(self) -> None:
        while self._idle and self._queue:
            if not (turn := self._queue.take()).cancelled():
                turn.set_result(self._idle.pop())
