"""Batches on Dask's workers. A lost worker's batches are played again elsewhere, with the same result."""

import hashlib
import os
import threading
import time
from collections.abc import Mapping
from concurrent.futures import Future
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

import dask.config
import distributed
from dask.utils import parse_timedelta

import jackrow
from jackrow.arena.entrants.snapshots import Copy, Snapshot
from jackrow.arena.entrants.version import own_version
from jackrow.arena.errors import ArenaError
from jackrow.arena.games.batches import play_batch
from jackrow.arena.games.plan import Batch, Plan
from jackrow.arena.workers.handing_out import play_in
from jackrow.arena.workers.processes import Processes
from jackrow.evaluation.weights import load_weights

Bundle = dict[str, bytes]
"""Files by their paths, as they are sent to a worker."""

_WEIGHTS = "usual.weights"
_dask: Any = distributed  # Most of it has no types.

# On a worker: the processes of each run with users' bots. They stay here once closed, to refuse late games.
_runs: dict[str, Processes] = {}
_runs_lock = threading.Lock()


class _Client(_dask.Client):  # type: ignore[misc]
    def __del__(self) -> None:
        """Does nothing, since we close it ourselves.

        Dask's own try hangs a minute after a refused address.
        """


class Cluster:
    def __init__(self, plans: list[Plan], snapshots: Mapping[str, Snapshot], address: str) -> None:
        self._address, self._key = address, os.urandom(8).hex()
        self._bundles = {
            name: {path.as_posix(): Path(each.copy.root, path).read_bytes() for path in each.files}
            for name, each in snapshots.items()
            if each.copy
        }
        self._weights = {_WEIGHTS: load_weights(plans[0].usual_weights or None).content}
        self._has_processes = False
        # A batch may go to a worker that has to start the bots first.
        self.batch_seconds = 3 if plans[0].limits else 0.5
        self._threads, self._counted_at = 0, 0.0
        seconds = parse_timedelta(dask.config.get("distributed.comm.timeouts.connect"))  # 30 s by default.
        try:
            self._client = _Client(address, timeout=seconds, set_as_default=False)
        except (OSError, ValueError, TypeError, RuntimeError) as error:
            raise ArenaError(f"can't reach a Dask scheduler at {address}: {error}") from error
        try:
            self._client.wait_for_workers(1, timeout=seconds)
        except BaseException as error:
            self._client.close()
            if isinstance(error, TimeoutError):
                raise ArenaError(
                    f"the scheduler has no workers; start one with: dask worker {address}"
                ) from None
            raise
        self._executor = self._client.get_executor(pure=False)

    def width(self) -> int:
        if time.monotonic() > self._counted_at + 2:  # Workers come and go.
            try:
                self._threads, self._counted_at = sum(self._client.nthreads().values()), time.monotonic()
            except Exception as error:
                raise self._failure(error) from error
        return 2 * self._threads + 1

    def submit(self, plan: Plan, games: range) -> Future[Batch]:
        answer: Future[Batch] = Future()

        def settle(task: Future[Batch]) -> None:
            try:
                answer.set_result(task.result())
            except BaseException as error:
                answer.set_exception(self._failure(error))

        bundles = {name: self._bundles[name] for name in plan.bots if name in self._bundles}
        self._has_processes |= not plan.is_compiled
        try:
            task = self._executor.submit(
                _play,
                own_version(),
                self._key,
                plan,
                bundles,
                {} if plan.is_compiled else self._weights,
                games,
            )
        except Exception as error:
            raise self._failure(error) from error
        task.add_done_callback(settle)
        return answer

    def close(self) -> list[str]:
        last_words: list[str] = []
        if self._client.status == "running" and self._has_processes:
            with suppress(Exception):  # What has gone needs no tidying.
                answers = self._client.run(_release, self._key, on_error="ignore", callback_timeout=10)
                last_words = [who for answer in answers.values() for who in answer]
        self._client.close()
        return last_words

    def _failure(self, error: BaseException) -> ArenaError:
        if isinstance(error, ArenaError):
            return error
        if isinstance(error, _dask.KilledWorker):
            message = "the same games ended several Dask workers; their logs may say why"
        elif isinstance(error, ImportError) or "deserializ" in str(error):
            message = f"the scheduler and every worker need jackrow {jackrow.__version__} installed"
        else:
            message = f"lost the Dask scheduler at {self._address} ({type(error).__name__})"
        failure = ArenaError(message)
        failure.__cause__ = error
        return failure


def _play(
    version: str, key: str, plan: Plan, bundles: dict[str, Bundle], weights: Bundle, games: range
) -> Batch:
    if version != own_version():
        raise ArenaError(f"a Dask worker has jackrow {own_version()}, but this match needs {version}")
    if plan.is_compiled:
        return play_batch(plan, games)
    parent = Path(_dask.get_worker().local_directory).resolve() / "jackrow-bots" / key
    with _runs_lock:
        processes = _runs.setdefault(key, Processes())
        roots = {name: _unpack(bundle, parent) for name, bundle in bundles.items()}
        usual_weights = str(_unpack(weights, parent) / _WEIGHTS)
    sources = tuple(
        source.moved_to(roots[name]) if isinstance(source, Copy) else source
        for name, source in zip(plan.bots, plan.sources, strict=True)
    )
    for source in sources:
        if isinstance(source, Copy) and source.works_in:
            Path(source.works_in).mkdir(parents=True, exist_ok=True)
    return play_in(processes, replace(plan, sources=sources, usual_weights=usual_weights), games)


def _unpack(bundle: Bundle, folder: Path) -> Path:
    digest = hashlib.sha256(b"".join(os.fsencode(name) + content for name, content in bundle.items()))
    root = folder / digest.hexdigest()[:16]
    for name, content in bundle.items():
        if not (root / name).exists():
            (root / name).parent.mkdir(parents=True, exist_ok=True)
            (root / name).write_bytes(content)
            (root / name).chmod(0o755)  # It may be the program itself.
    return root


def _release(key: str) -> list[str]:
    with _runs_lock:
        processes = _runs.setdefault(key, Processes())
    processes.close()
    return processes.last_words
