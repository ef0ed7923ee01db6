"""Plays users' bots in processes of their own, where nothing else draws from `random` or holds the GIL.

`multiprocessing` would run the caller's script again in each of them, and Dask's workers may not use it.
"""

import os
import pickle
import subprocess
import sys
import threading
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from jackrow.arena.errors import ArenaError
from jackrow.arena.plan import Batch, Plan


class Processes:
    """One for each thread that calls `play`."""

    def __init__(self, import_from: Iterable[Path] = ()) -> None:
        self._path = os.pathsep.join(map(str, [*import_from, *sys.path]))
        self._children: dict[int, subprocess.Popen[bytes]] = {}
        self._lock = threading.Lock()
        self._is_closed = False

    def play(self, plan: Plan, games: range) -> Batch:
        child = self._child()
        assert child.stdin
        assert child.stdout
        try:
            child.stdin.write(pickle.dumps((plan, games)))
            child.stdin.flush()
            answer: Batch | str = pickle.load(child.stdout)
        except (OSError, EOFError, ValueError, pickle.UnpicklingError):
            child.kill()
            raise ArenaError(
                f"a worker process ended with code {child.wait()} in games {games[0]} to {games[-1]} "
                f"of seed {plan.seed}; a bot may have crashed it, or run out of memory"
            ) from None
        if isinstance(answer, str):
            raise ArenaError(f"on a worker, {answer}")
        return answer

    def close(self) -> None:
        with self._lock:
            self._is_closed = True
        for child in self._children.values():
            with suppress(OSError), child:  # Closes its pipes, and waits for it.
                child.kill()

    def _child(self) -> subprocess.Popen[bytes]:
        with self._lock:
            if self._is_closed:
                raise ArenaError("the match was stopped")
            if threading.get_ident() not in self._children:
                self._children[threading.get_ident()] = subprocess.Popen(
                    [sys.executable, "-P", "-m", "jackrow.arena.child"],
                    stdin=subprocess.PIPE,
                    stdout=subprocess.PIPE,
                    # The processes fill the cores already, so a bot's matrices get one thread each.
                    env={"OMP_NUM_THREADS": "1", **os.environ, "PYTHONPATH": self._path},
                )
            return self._children[threading.get_ident()]
