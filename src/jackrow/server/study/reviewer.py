"""Reviews wait their turn, and run in processes of their own: in a thread, they would slow every table."""

import asyncio
import multiprocessing
from collections import Counter
from collections.abc import Awaitable, Callable, Hashable
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from dataclasses import dataclass, field
from typing import Any, ParamSpec, TypeVar
from weakref import WeakValueDictionary

from jackrow.cores import usable_cores
from jackrow.records import Record
from jackrow.server.gate import limits
from jackrow.server.rooms.tasks import Tasks, report
from jackrow.server.study.fair_queue import Asker, FairQueue
from jackrow.server.study.verdicts import Verdicts, become_worker, judge
from jackrow.tables.refusals import Refusal

P = ParamSpec("P")
T = TypeVar("T")
Finish = Callable[[Verdicts], Awaitable[Verdicts]]

_FINISHED_KEPT = 64


@dataclass(eq=False)
class Job:
    record: Record
    finish: Finish | None
    slot: int | None = None
    """While it runs."""
    outcome: Verdicts | Exception | None = None
    ended: asyncio.Event = field(default_factory=asyncio.Event)

    async def verdicts(self) -> Verdicts:
        await self.ended.wait()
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
    def __init__(self, tasks: Tasks) -> None:
        self._tasks = tasks
        self._workers = min(4, max(1, usable_cores() // 2))
        self._free_slots = list(range(self._workers))
        self._pool: ProcessPoolExecutor | None = None
        self._shares_done: Any = None
        self._queue: FairQueue[tuple[Hashable, Job]] = FairQueue()
        self._unfinished: dict[Hashable, Job] = {}
        self._finished: dict[Hashable, Job] = {}
        self._readers = asyncio.Semaphore(2)
        self._reading_turns: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()
        self._unread: Counter[str] = Counter()

    async def read(self, address: str, work: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        """For quick work on a record that a client sent. It never waits for a review."""
        if self._unread[address] >= limits.REVIEWS_WAITING_PER_ADDRESS:
            raise Refusal("too_many_reviews")
        self._unread[address] += 1
        try:
            async with self._reading_turns.setdefault(address, asyncio.Lock()), self._readers:
                return await asyncio.to_thread(work, *args, **kwargs)
        finally:
            self._unread -= Counter([address])

    def find(self, key: Hashable) -> Job | None:
        return self._unfinished.get(key) or self._finished.get(key)

    def require_room(self, address: str) -> None:
        """Before the record is read, so those being read count as waiting."""
        own, everyones = self._queue.count(address), self._queue.count()
        if (
            own + self._unread[address] >= limits.REVIEWS_WAITING_PER_ADDRESS
            or everyones + self._unread.total() >= limits.REVIEWS_WAITING
        ):
            raise Refusal("too_many_reviews")

    def start(self, key: Hashable, record: Record, asker: Asker, finish: Finish | None = None) -> Job:
        """All who ask with one key share one review. It goes on whether or not they wait for it."""
        if known := self.find(key):
            return known
        job = self._unfinished[key] = Job(record, finish)
        self._queue.add(asker, (key, job))
        if self._free_slots:
            self._tasks.start(self._work(self._free_slots.pop()))
        return job

    def ahead_of(self, job: Job) -> int:
        """How many reviews have to end before this one starts."""
        return next((place for place, (_, each) in enumerate(self._queue, 1) if each is job), 0)

    def share_done(self, job: Job) -> float:
        return 0.0 if job.slot is None else float(self._shares_done[job.slot])

    def close(self) -> None:
        if self._pool:
            self._pool.shutdown(wait=False, cancel_futures=True)
        self._pool = None

    async def _work(self, slot: int) -> None:
        while self._queue:
            key, job = self._queue.take()
            try:
                verdicts = await self._judge(job, slot)
                job.outcome = await job.finish(verdicts) if job.finish else verdicts
                self._finished[key] = job
                if len(self._finished) > _FINISHED_KEPT:
                    del self._finished[next(iter(self._finished))]
            except Exception as error:
                report(error)
                job.outcome = error
            del self._unfinished[key]
            job.ended.set()
        self._free_slots.append(slot)

    async def _judge(self, job: Job, slot: int) -> Verdicts:
        if self._pool is None:
            spawn = multiprocessing.get_context("spawn")
            self._shares_done = spawn.RawArray("d", self._workers)
            self._pool = ProcessPoolExecutor(self._workers, spawn, become_worker, (self._shares_done,))
        pool, job.slot, self._shares_done[slot] = self._pool, slot, 0
        try:
            return await asyncio.get_running_loop().run_in_executor(pool, judge, job.record, slot)
        except BrokenExecutor:
            if pool is self._pool:
                self.close()
            raise Refusal("too_many_reviews") from None
