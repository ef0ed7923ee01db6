"""The processes that think for requests, and whose turn it is to use one.

Threads would not do. This work holds the GIL, and a move waits for that at each of its trips to the database.
"""

import asyncio
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from contextlib import contextmanager
from typing import Any, TypeVar, TypeVarTuple

from jackrow.server.gate import limits
from jackrow.server.study.fair_queue import Asker, FairQueue
from jackrow.tables.refusals import Refusal

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")

_share_done: Any = None
"""In a worker: a number that it shares with the server."""


class Worker:
    """One process. It starts when it is first needed, and again after it has died."""

    def __init__(self) -> None:
        self._process: ProcessPoolExecutor | None = None
        self._share_done: Any = None

    @property
    def share_done(self) -> float:
        """What the latest work told `note_progress`."""
        return 0.0 if self._share_done is None else float(self._share_done.value)

    async def run(self, work: Callable[[*Arguments], T], *args: *Arguments) -> T:
        """Call a function in the process. It, its arguments and what it gives or raises are pickled."""
        for _ in range(2):  # It may have been killed while it was idle.
            try:
                return await asyncio.get_running_loop().run_in_executor(self._ready(), work, *args)
            except BrokenExecutor:
                self.close()
        raise Refusal("too_many_reviews")

    def close(self) -> None:
        if self._process:
            self._process.shutdown(wait=False, cancel_futures=True)
        self._process = None

    def _ready(self) -> ProcessPoolExecutor:
        if self._process is None:
            spawn = multiprocessing.get_context("spawn")
            self._share_done = spawn.RawValue("d")
            self._process = ProcessPoolExecutor(1, spawn, _become_worker, (self._share_done,))
        self._share_done.value = 0
        return self._process


Turn = asyncio.Future[Worker]


class Workers:
    """Lends each worker to one asker at a time. Addresses take turns, and so do the players behind each."""

    def __init__(self, count: int) -> None:
        self._all = [Worker() for _ in range(count)]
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


def note_progress(share: float) -> None:
    """Tell the server, from work that runs in a worker, how much of it is done."""
    _share_done.value = share


def _become_worker(share_done: Any) -> None:
    """Leave Ctrl-C to the server, and end when it does, also if it is killed."""
    global _share_done
    _share_done = share_done
    signal.signal(signal.SIGINT, signal.SIG_IGN)

    def wait() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(0)

    threading.Thread(target=wait, daemon=True).start()
