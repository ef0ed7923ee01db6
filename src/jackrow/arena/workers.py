"""Where batches are played on this machine."""

import os
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Protocol

from jackrow.arena.batches import play_batch
from jackrow.arena.plan import Batch, Plan
from jackrow.arena.processes import Processes


class Workers(Protocol):
    batch_seconds: float
    """Long enough to hide the cost of sending a batch, and short enough for a lively progress bar."""

    def width(self) -> int:
        """How many batches to have under way."""

    def submit(self, games: range) -> Future[Batch]: ...

    def close(self) -> None:
        """Without waiting for the batches under way."""


def local_workers(plan: Plan, count: int | None) -> Workers:
    if count is None:
        count = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    stays_here = count == 1 or any(source.startswith("__main__:") for source in plan.sources)
    # The kernel always gets a thread, since one that is in compiled code does not hear Ctrl-C.
    return _ThisThread(plan) if stays_here and not plan.is_compiled else _Threads(plan, count)


class _ThisThread:
    """Here a debugger works, and so does a class from a notebook."""

    batch_seconds = 0.1

    def __init__(self, plan: Plan) -> None:
        self._plan = plan

    def width(self) -> int:
        return 1

    def submit(self, games: range) -> Future[Batch]:
        future: Future[Batch] = Future()
        future.set_result(play_batch(self._plan, games))
        return future

    def close(self) -> None:
        pass


class _Threads:
    batch_seconds = 0.1

    def __init__(self, plan: Plan, count: int) -> None:
        self._plan, self._count = plan, count
        self._pool, self._processes = ThreadPoolExecutor(count, "arena"), Processes()

    def width(self) -> int:
        return self._count + 1  # One waits, so that no worker does.

    def submit(self, games: range) -> Future[Batch]:
        return self._pool.submit(
            play_batch if self._plan.is_compiled else self._processes.play, self._plan, games
        )

    def close(self) -> None:
        self._pool.shutdown(wait=False, cancel_futures=True)
        self._processes.close()
