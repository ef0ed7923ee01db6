"""Reviews run in a process of their own: in a thread, their Python would slow every table."""

import asyncio
import multiprocessing
import os
import signal
import threading
from collections.abc import Iterator
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from contextlib import contextmanager

from jackrow.analysis import Review, review
from jackrow.records import Record
from jackrow.server.gate.limits import REVIEWS_AT_ONCE
from jackrow.tables.refusals import Refusal


class Reviewer:
    def __init__(self) -> None:
        self._pool: ProcessPoolExecutor | None = None
        self._admitted = 0

    @contextmanager
    def admit(self) -> Iterator[None]:
        """For any work on a record that a client sent."""
        if self._admitted >= REVIEWS_AT_ONCE:
            raise Refusal("too_many_reviews")
        self._admitted += 1
        try:
            yield
        finally:
            self._admitted -= 1

    async def review(self, record: Record) -> Review:
        if self._pool is None:
            workers = min(4, max(1, (os.cpu_count() or 1) // 2))
            self._pool = ProcessPoolExecutor(workers, multiprocessing.get_context("spawn"), _follow_parent)
        try:
            return await asyncio.get_running_loop().run_in_executor(self._pool, review, record)
        except BrokenExecutor:
            self.close()
            raise Refusal("too_many_reviews") from None

    def close(self) -> None:
        if self._pool:
            self._pool.shutdown(wait=False, cancel_futures=True)
        self._pool = None


def _follow_parent() -> None:
    """Leave Ctrl-C to the server, and end when it does, also if it is killed."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)

    def wait() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(0)

    threading.Thread(target=wait, daemon=True).start()
