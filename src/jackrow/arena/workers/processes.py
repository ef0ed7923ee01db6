"""Worker processes, where nothing else draws from `random` or holds the GIL.

`multiprocessing` would run the caller's script again in each of them, and Dask's workers may not use it.
"""

import os
import pickle
import subprocess
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import TypeVar, cast

from jackrow.arena.errors import ArenaError, Interrupted
from jackrow.bots.isolation.process import how_it_ended
from jackrow.bots.isolation.process_tree import ProcessTree

_T = TypeVar("_T")
_SECONDS_TO_STOP = 3


@dataclass(eq=False)
class _Worker:
    tree: ProcessTree
    topic: object = None


class Processes:
    """A pool of worker processes, as many as there are threads in `call` at once."""

    def __init__(self) -> None:
        self._workers: list[_Worker] = []
        self._idle: list[_Worker] = []
        self._changed = threading.Condition()
        self._is_closed = False
        self.last_words: list[str] = []
        """After `close`: who was thinking."""

    def call(self, topic: object, doing: str, function: Callable[..., _T], *arguments: object) -> _T:
        """Runs a function in a worker: if free, the one that last had this `topic`, and so has its bots."""
        worker = self._take(topic)
        head = worker.tree.head
        assert head.stdin
        assert head.stdout
        try:
            head.stdin.write(pickle.dumps((function, arguments)))
            head.stdin.flush()
            answer = pickle.load(head.stdout)
            if isinstance(answer, Interrupted) and str(answer):
                self.last_words.append(str(answer))
        except (OSError, EOFError, ValueError, pickle.UnpicklingError):
            with suppress(subprocess.TimeoutExpired):
                head.wait(_SECONDS_TO_STOP)
            worker.tree.end()
            raise ArenaError(f"a worker process {how_it_ended(head.wait())} {doing}") from None
        finally:
            with self._changed:
                self._idle.append(worker)
                self._changed.notify_all()
        if isinstance(answer, ArenaError):
            raise answer
        return cast(_T, answer)

    def close(self) -> None:
        """Ends the workers. Each ends its own bots once its input closes; if it is too stuck to, we do."""
        with self._changed:
            self._is_closed = True
        deadline = time.monotonic() + _SECONDS_TO_STOP
        try:
            for worker in self._workers:
                assert worker.tree.head.stdin
                with suppress(OSError):
                    worker.tree.head.stdin.close()
            for worker in self._workers:
                with suppress(subprocess.TimeoutExpired):
                    worker.tree.head.wait(max(0, deadline - time.monotonic()))
        finally:
            for worker in self._workers:
                worker.tree.end()
        with self._changed:
            self._changed.wait_for(lambda: len(self._idle) == len(self._workers), _SECONDS_TO_STOP)
            for worker in self._idle:
                assert worker.tree.head.stdout
                worker.tree.head.stdout.close()

    def _take(self, topic: object) -> _Worker:
        with self._changed:
            if self._is_closed:
                raise ArenaError("the match was stopped")
            if self._idle:
                worker = next((each for each in self._idle if each.topic == topic), self._idle[0])
                self._idle.remove(worker)
            else:
                command = [sys.executable, "-P", "-m", "jackrow.arena.workers.child"]
                # The processes fill the cores already, so a bot's matrices get one thread each.
                environment = {"OMP_NUM_THREADS": "1", **os.environ, "PYTHONPATH": os.pathsep.join(sys.path)}
                environment["PYTHONHASHSEED"] = "0"  # So that a bot which loops over a set repeats.
                self._workers.append(worker := _Worker(ProcessTree(command, environment, stderr=None)))
            worker.topic = topic
            return worker
