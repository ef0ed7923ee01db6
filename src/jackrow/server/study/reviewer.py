"""The reviews that wait, run or have just ended. One takes seconds, so they have workers of their own."""

from __future__ import annotations

import asyncio
import time
from collections.abc import Awaitable, Callable, Hashable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from jackrow.records import Record
from jackrow.server.rooms.tasks import Tasks, report
from jackrow.server.study.fair_queue import Asker
from jackrow.server.study.workers import Turn, Workers
from jackrow.tables.refusals import Refusal

if TYPE_CHECKING:  # The coach is loaded only with its routes.
    from jackrow.server.api.study_schemas import Verdicts

Finish = Callable[["Verdicts"], Awaitable["Verdicts"]]

_FINISHED_KEPT = 64
_UNWANTED_AFTER = 10
"""Seconds with nobody asking, after which a waiting review is dropped. An open page asks again at once."""


@dataclass(eq=False)
class Job:
    record: Record
    finish: Finish | None
    turn: Turn | None = None
    outcome: Verdicts | Exception | None = None
    ended: asyncio.Event = field(default_factory=asyncio.Event)
    waiters: int = 0
    wanted_at: float = field(default_factory=time.monotonic)

    @property
    def is_wanted(self) -> bool:
        return self.waiters > 0 or time.monotonic() - self.wanted_at < _UNWANTED_AFTER

    @property
    def share_done(self) -> float:
        return self.turn.result().share_done if self.turn and self.turn.done() else 0.0

    async def verdicts(self) -> Verdicts:
        self.waiters += 1
        try:
            await self.ended.wait()
        finally:
            self.waiters -= 1
            self.wanted_at = time.monotonic()
        if isinstance(self.outcome, Exception):
            raise self.outcome
        assert self.outcome
        return self.outcome

    async def verdicts_within(self, seconds: float) -> Verdicts | None:
        try:
            return await asyncio.wait_for(self.verdicts(), seconds)
        except TimeoutError:
            return None


class Reviewer:
    def __init__(self, tasks: Tasks, workers: Workers) -> None:
        self._tasks, self.workers = tasks, workers
        self._unfinished: dict[Hashable, Job] = {}
        self._finished: dict[Hashable, Job] = {}

    def find(self, key: Hashable) -> Job | None:
        return self._unfinished.get(key) or self._finished.get(key)

    def start(self, key: Hashable, record: Record, asker: Asker, finish: Finish | None = None) -> Job:
        """Queue one review for all who ask with this key. It is dropped if they leave before its turn."""
        if known := self.find(key):
            return known
        job = self._unfinished[key] = Job(record, finish)
        self._tasks.start(self._work(key, job, asker))
        return job

    def ahead_of(self, job: Job) -> int:
        """How many reviews have to end before this one starts."""
        return self.workers.ahead_of(job.turn) if job.turn else 0

    async def _work(self, key: Hashable, job: Job, asker: Asker) -> None:
        from jackrow.server.study.verdicts import judge

        try:
            with self.workers.turn(asker) as job.turn:
                worker = await job.turn
                if not job.is_wanted:
                    raise Refusal("too_many_reviews")
                verdicts = await worker.run_in_steps(judge, job.record)
                job.outcome = await job.finish(verdicts) if job.finish else verdicts
            self._finished[key] = job
            if len(self._finished) > _FINISHED_KEPT:
                del self._finished[next(iter(self._finished))]
        except Exception as error:
            report(error)
            job.outcome = error
        del self._unfinished[key]
        job.ended.set()
