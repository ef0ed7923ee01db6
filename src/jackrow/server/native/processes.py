"""The processes that think for requests.

Threads would not do. This work holds the GIL, and a move waits for that at each of its trips to the database.
"""

import asyncio
import multiprocessing
import signal
from collections.abc import Callable, Generator
from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor
from functools import partial
from typing import Any, TypeVar, TypeVarTuple, cast

from jackrow._parent import exit_with_parent
from jackrow.tables.refusals import Refusal

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")

_share_done: Any = None
"""In a worker: a number that it shares with the server."""


class WorkerProcess:
    """One process. It starts when it is first needed, and again after it has died."""

    def __init__(self) -> None:
        self._process: ProcessPoolExecutor | None = None
        self._share_done: Any = None
        self._latest: Future[Any] | None = None

    @property
    def share_done(self) -> float:
        return 0.0 if self._share_done is None else float(self._share_done.value)

    async def run(self, work: Callable[[*Arguments], T], *args: *Arguments) -> T:
        """Call a function in the process. It, its arguments and what it gives or raises are pickled."""
        for _ in range(2):  # It may have been killed while it was idle.
            try:
                self._latest = job = self._ready().submit(work, *args)
                return await asyncio.wrap_future(job)
            except BrokenExecutor:
                self.close()
        raise Refusal("too_many_reviews")

    async def run_in_steps(
        self, work: Callable[[*Arguments], Generator[float, None, T]], *args: *Arguments
    ) -> T:
        return await self.run(_take_steps, partial(work, *args))

    def close(self) -> None:
        if self._process:
            # An idle pool is waited for: Python's exit would write to a pipe that it is just closing.
            is_idle = self._latest is None or (self._latest.done() and not self._latest.cancelled())
            self._process.shutdown(wait=is_idle, cancel_futures=True)
        self._process = None

    def _ready(self) -> ProcessPoolExecutor:
        if self._process is None:
            spawn = multiprocessing.get_context("spawn")
            self._share_done = spawn.RawValue("d")
            self._process = ProcessPoolExecutor(1, spawn, _become_worker, (self._share_done,))
        self._share_done.value = 0
        return self._process


def _take_steps(work: Callable[[], Generator[float, None, T]]) -> T:
    steps = work()
    while True:
        try:
            _share_done.value = next(steps)
        except StopIteration as end:
            return cast(T, end.value)


def _become_worker(share_done: Any) -> None:
    """Leave Ctrl-C to the server, and end when it does, also if it is killed."""
    global _share_done
    _share_done = share_done
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if parent := multiprocessing.parent_process():
        exit_with_parent(parent.join)
