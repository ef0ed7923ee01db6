"""Where batches are played, and how the games are handed out."""

import sys
import time
from collections import deque
from collections.abc import Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from dataclasses import dataclass, field, replace
from typing import Protocol

from jackrow.arena.games import interrupts
from jackrow.arena.games.batches import play_batch
from jackrow.arena.games.plan import Batch, Plan
from jackrow.arena.workers.processes import Processes
from jackrow.cores import usable_cores

WAKE_SECONDS = 0.5
"""The longest single wait, since Windows hears Ctrl-C only between waits."""


class Workers(Protocol):
    batch_seconds: float
    """How long a batch takes: enough to hide the cost of sending it, yet keep the progress bar lively."""

    def width(self) -> int:
        """How many batches to have under way."""

    def submit(self, plan: Plan, games: range) -> Future[Batch]: ...

    def close(self) -> list[str]:
        """Stops without waiting for the batches under way. Returns who was thinking, where that is known."""


def play_in(processes: Processes, plan: Plan, games: range) -> Batch:
    doing = f"in games {games[0]} to {games[-1]} of {' v '.join(plan.bots)} with seed {plan.seed}"
    if plan.limits is None:
        doing += "; a bot may have crashed it, which with a move time is only that bot's forfeit"
    return processes.call(plan, doing, play_batch, plan, games)


class LocalWorkers:
    batch_seconds = 0.1

    def __init__(self, plans: list[Plan], count: int | None) -> None:
        self._count = count or usable_cores()
        self._threads, self._processes = ThreadPoolExecutor(self._count, "arena"), Processes()
        self._is_all_compiled = all(plan.is_compiled for plan in plans)
        # Here a debugger works, and so does a class from a notebook. But sets are in another order in each
        # process, unless its hashes are fixed.
        repeats_here = self._count == 1 and not sys.flags.hash_randomization
        self._stays_here = plans[0].limits is None and (
            repeats_here or any(plan.is_bound_here for plan in plans)
        )

    def width(self) -> int:
        if self._is_all_compiled:
            return self._count + 1  # One waits, so that no thread does.
        return 1 if self._stays_here else self._count

    def submit(self, plan: Plan, games: range) -> Future[Batch]:
        if plan.is_compiled:  # Always in a thread, since one that is in compiled code does not hear Ctrl-C.
            return self._threads.submit(play_batch, plan, games)
        if not (self._stays_here or (self._count == 1 and len(plan.built_in) == plan.sides)):
            return self._threads.submit(play_in, self._processes, plan, games)
        future: Future[Batch] = Future()
        future.set_result(play_batch(plan, games))
        return future

    def close(self) -> list[str]:
        self._threads.shutdown(wait=False, cancel_futures=True)
        self._processes.close()
        return self._processes.last_words


@dataclass
class _Work:
    plan: Plan
    left: deque[range]
    deals: int = 1
    """How many deals its next batch has."""
    under_way: int = 0
    timed_to: float = field(default_factory=time.perf_counter)

    def take(self, shared_by: int) -> range:
        """Takes the next batch's games. Batches get smaller near the end, so that workers finish together."""
        games, sides = self.left.popleft(), self.plan.sides
        size = min(self.deals, max(1, self.deals // 16, -(-len(games) // (sides * shared_by))))
        stop = min((games.start // sides + size) * sides, games.stop)
        if stop < games.stop:
            self.left.appendleft(range(stop, games.stop))
        self.under_way += 1
        return range(games.start, stop)


def hand_out(pool: Workers, todo: Iterable[tuple[Plan, list[range]]]) -> Iterator[tuple[Plan, range, Batch]]:
    """Has the games played in batches, and yields each as it ends.

    Batches start as one deal and grow to suit the bots' speed. Few are under way, so memory stays flat.
    While matches wait, each has one worker, so that its bots start only once. Each batch's tally comes
    with the time that has passed for its match.
    """
    waiting = deque((plan, games) for plan, games in todo if games)
    begun: list[_Work] = []
    under_way: dict[Future[Batch], tuple[_Work, range]] = {}
    while waiting or begun or under_way:
        interrupts.check()
        while (waiting or begun) and len(under_way) < (width := pool.width()):
            work = min(begun, key=lambda each: each.under_way, default=None)
            if work is None or (work.under_way and waiting):
                plan, ranges = waiting.popleft()
                begun.append(work := _Work(plan, deque(ranges)))
            games = work.take(shared_by=1 if waiting else width)
            if not work.left:
                begun = [each for each in begun if each is not work]
            under_way[pool.submit(work.plan, games)] = work, games
        for future in wait(under_way, WAKE_SECONDS, FIRST_COMPLETED).done:
            (work, games), batch, now = under_way.pop(future), future.result(), time.perf_counter()
            growth = min(16, pool.batch_seconds / max(batch.seconds, 1e-6))
            work.deals = max(1, int(len(games) / work.plan.sides * growth))
            work.under_way -= 1
            seconds, work.timed_to = now - work.timed_to, now
            yield work.plan, games, batch._replace(tally=replace(batch.tally, seconds=seconds))
