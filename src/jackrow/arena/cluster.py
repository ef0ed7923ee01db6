"""Batches on Dask's workers. A lost worker's batches are played again elsewhere, with the same result."""

import time
from concurrent.futures import Future
from dataclasses import replace
from pathlib import Path
from typing import Any

import distributed

import jackrow
from jackrow.arena.batches import ONE_AT_A_TIME, play_batch
from jackrow.arena.bundles import Bundle, import_only_from, pack
from jackrow.arena.errors import ArenaError
from jackrow.arena.plan import Batch, Plan

_dask: Any = distributed  # Most of it has no types.


class Cluster:
    batch_seconds = 0.5

    def __init__(self, plan: Plan, address: str) -> None:
        self._plan, self._address = plan, address
        self._bundles = [pack(source) for source in plan.sources]
        self._threads, self._counted_at = 0, 0.0
        seconds = _patience()
        try:
            self._client = _dask.Client(address, timeout=seconds, set_as_default=False)
        except (OSError, ValueError, TypeError, RuntimeError) as error:
            raise ArenaError(f"can't reach a Dask scheduler at {address}: {error}") from error
        try:
            self._client.wait_for_workers(1, timeout=seconds)
        except BaseException as error:
            self.close()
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

    def submit(self, games: range) -> Future[Batch]:
        answer: Future[Batch] = Future()

        def settle(task: Future[Batch]) -> None:
            try:
                answer.set_result(task.result())
            except BaseException as error:
                answer.set_exception(self._failure(error))

        try:
            task = self._executor.submit(_play, jackrow.__version__, self._plan, self._bundles, games)
        except Exception as error:
            raise self._failure(error) from error
        task.add_done_callback(settle)
        return answer

    def close(self) -> None:
        self._client.close()

    def _failure(self, error: BaseException) -> ArenaError:
        if isinstance(error, ValueError):
            message = f"on a Dask worker, {error}"
        elif isinstance(error, _dask.KilledWorker):
            message = "the same games ended several Dask workers; a bot may crash them, or run out of memory"
        elif isinstance(error, ImportError) or "deserializ" in str(error):
            message = f"the scheduler and every worker need jackrow {jackrow.__version__} installed"
        else:
            message = f"lost the Dask scheduler at {self._address} ({type(error).__name__})"
        failure = ArenaError(message)
        failure.__cause__ = error
        return failure


def _patience() -> float:
    """Dask's own setting, which is 30 s unless changed."""
    import dask.config
    from dask.utils import parse_timedelta

    return float(parse_timedelta(dask.config.get("distributed.comm.timeouts.connect")))


def _play(version: str, plan: Plan, bundles: list[Bundle], games: range) -> Batch:
    if version != jackrow.__version__:
        raise ValueError(f"jackrow is version {jackrow.__version__}, but this match needs {version}")
    if plan.is_compiled:
        return play_batch(plan, games)
    parent = Path(_dask.get_worker().local_directory).resolve() / "jackrow-bots"
    with ONE_AT_A_TIME:
        folders = [bundle.unpack(parent) for bundle in bundles]
        import_only_from(folders, parent)
        return play_batch(replace(plan, sources=tuple(map(Bundle.source_in, bundles, folders))), games)
