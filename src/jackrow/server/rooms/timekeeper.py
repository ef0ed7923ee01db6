"""Table time: the seconds in which some process could have taken a move.

Every time inside a table is of this kind. Each process counts on its steady clock, and stores its count
in one row once a second. It may run only a little ahead of what it has stored, so with the server stopped
or the database out, time stands still for all tables at once. Setting the system clock doesn't move it.
"""

import asyncio
import time
from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

from jackrow.store import table_time
from jackrow.store.errors import DamagedError, UnavailableError
from jackrow.store.store import Store
from jackrow.store.table_time import Reading
from jackrow.tables.outages import Grace
from jackrow.tables.refusals import Refusal

BEAT_SECONDS = 1
_LEASE = 3
"""How long time runs on after a beat. A longer silence is an outage."""
_REST = 60
"""How seldom a process with no table open writes, to spare the disk."""


class Clocks(NamedTuple):
    wall: Callable[[], float] = time.time
    steady: Callable[[], float] = time.monotonic


class Timekeeper:
    def __init__(self, store: Store, clocks: Clocks) -> None:
        self._store, self._steady = store, clocks.steady
        self.wall = clocks.wall
        self.grace = Grace(0, 0)
        self._stored: Reading | None = None
        self._lock = asyncio.Lock()
        self._is_written = False
        self._lost: float | None = None
        """The length of an outage that is not stored yet."""
        self._time, self._beat_at, self._beat_at_wall = self.wall(), self._steady(), self.wall()

    def now(self) -> float:
        return self._time + min(self._steady() - self._beat_at, _LEASE)

    async def start(self) -> None:
        """Loads the stored time.

        It only reads, so a full disk can still show tables; a beat retries a failure.
        """
        if self._stored is None:
            with suppress(UnavailableError, DamagedError):
                async with self._lock:
                    await self._resume()

    async def confirm(self) -> None:
        """Makes sure that `now` is stored, near enough, and that `grace` covers every outage so far."""
        while not self._is_confirmed():
            async with self._lock:
                try:
                    if not self._is_confirmed():
                        await self._write()
                except DamagedError:  # It is no one table's.
                    raise Refusal("database_damaged") from None

    async def beat(self, at_rest: bool) -> None:
        async with self._lock:
            stored = self._stored
            if at_rest and stored and self._is_unbroken() and self.now() < stored.table_time + _REST:
                await self._follow()
            else:
                await self._write()

    def _is_confirmed(self) -> bool:
        return self._is_written and self._is_unbroken()

    def _is_unbroken(self) -> bool:
        return self._lost is None and self._silence() <= _LEASE

    def _silence(self) -> float:
        """The seconds since the last beat. While a laptop sleeps, only the system clock may run."""
        return max(self._steady() - self._beat_at, self.wall() - self._beat_at_wall)

    async def _resume(self) -> None:
        if self._stored is None:
            stored = await self._store.query(table_time.read, self.wall())
            gap = self.wall() - stored.wall_time
            self._lost = max(gap, 0)
            # As far as the last process can have come, so that no table holds a time that is yet to be.
            self._set(stored, stored.table_time + (gap if 0 <= gap < _LEASE else _LEASE))

    async def _write(self) -> None:
        await self._resume()
        is_unbroken = self._is_unbroken()
        lost = 0 if is_unbroken else max(self._lost or 0, self._silence())
        grace = self.grace if is_unbroken else Grace.after(lost, self.now())
        was_silent = self._silence() > _LEASE
        began = self._steady()
        stored = await self._store.write(table_time.advance, self.now(), self.wall(), grace, lost)
        # The write may itself have been held up for as long as an outage.
        was_held_up = self._steady() - began > _LEASE or (not was_silent and self._silence() > _LEASE)
        self._lost, self._is_written = self._silence() if was_held_up else None, True
        self._set(stored, max(self.now(), stored.table_time))

    async def _follow(self) -> None:
        stored = await self._store.query(table_time.read, self.wall())
        now = self.now()
        if stored != self._stored:  # Another process keeps time, and has proved more than this one has.
            now = min(max(now, stored.table_time), stored.table_time + BEAT_SECONDS)
        self._lost, self._is_written = self._silence() if self._silence() > _LEASE else None, False
        self._set(stored, now)

    def _set(self, stored: Reading, now: float) -> None:
        self._stored, self.grace = stored, Grace(stored.resumed_at, stored.grace_until)
        self._time, self._beat_at, self._beat_at_wall = now, self._steady(), self.wall()
