"""Where batches are played on this machine."""

import os
import pickle
import subprocess
import sys
import threading
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from typing import Protocol

from jackrow.arena.batches import play_batch
from jackrow.arena.errors import ArenaError
from jackrow.arena.plan import Batch, Plan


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
    if plan.is_compiled:
        return _Threads(plan, count)  # Even one: a thread in the kernel does not hear Ctrl-C.
    if count == 1 or any(source.startswith("__main__:") for source in plan.sources):
        return _ThisThread(plan)
    return _Processes(plan, count)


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
        self._pool = ThreadPoolExecutor(count, "arena")

    def width(self) -> int:
        return self._count + 1  # One waits, so that no worker does.

    def submit(self, games: range) -> Future[Batch]:
        return self._pool.submit(self._play, games)

    def close(self) -> None:
        self._pool.shutdown(wait=False, cancel_futures=True)

    def _play(self, games: range) -> Batch:
        return play_batch(self._plan, games)


class _Processes(_Threads):
    """A process for each thread. `multiprocessing` would run the caller's script again in each of them."""

    def __init__(self, plan: Plan, count: int) -> None:
        super().__init__(plan, count)
        self._children: dict[int, subprocess.Popen[bytes]] = {}
        self._lock = threading.Lock()
        self._is_closed = False

    def close(self) -> None:
        with self._lock:
            self._is_closed = True
        for child in self._children.values():
            child.kill()
        self._pool.shutdown(cancel_futures=True)
        for child in self._children.values():
            with suppress(OSError), child:  # Closes its pipes, and waits for it.
                pass

    def _play(self, games: range) -> Batch:
        child = self._child()
        assert child.stdin
        assert child.stdout
        try:
            child.stdin.write(pickle.dumps((self._plan, games)))
            child.stdin.flush()
            answer: Batch | str = pickle.load(child.stdout)
        except (OSError, EOFError, pickle.UnpicklingError):
            raise ArenaError(
                f"a worker process ended with code {child.wait()} in games {games[0]} to {games[-1]} "
                f"of seed {self._plan.seed}; a bot may have crashed it, or run out of memory"
            ) from None
        if isinstance(answer, str):
            raise ArenaError(f"in a worker process, {answer}")
        return answer

    def _child(self) -> subprocess.Popen[bytes]:
        with self._lock:
            if self._is_closed:
                raise ArenaError("the match was stopped")
            if threading.get_ident() not in self._children:
                self._children[threading.get_ident()] = subprocess.Popen(
                    [sys.executable, "-P", "-m", "jackrow.arena.child"],
                    stdin=subprocess.PIPE,
                    stdout=subprocess.PIPE,
                    env={**os.environ, "PYTHONPATH": os.pathsep.join(map(str, sys.path))},
                )
            return self._children[threading.get_ident()]
