"""Does what is due at each table: bots' moves, clocks that run out, and absences.

The process that changed a table last sets a timer for it. If that process dies, another finds the
table overdue in the database. Should both act, the table's version lets only one of them commit.
"""

import asyncio
from collections import defaultdict
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import NamedTuple

from jackrow.rules.game import View
from jackrow.rules.moves import Move
from jackrow.server.rooms.bot_queue import BotQueue
from jackrow.server.rooms.hub import Hub
from jackrow.server.rooms.room import Room
from jackrow.server.rooms.tasks import Tasks, report
from jackrow.store import rows
from jackrow.store.errors import DamagedError, UnavailableError
from jackrow.tables import clock, timers
from jackrow.tables.outages import shows_too_little_time
from jackrow.tables.refusals import Refusal

_HEAD_START = 1
"""How long the process with the timer has before others step in."""
_LONGEST_TIMER = 120
"""The longest timer, in seconds.

What is due later is left to the sweep, so a table at rest takes no memory.
"""
_BATCH = 200
_RETRY_SOON, _RETRY_LATE = 1, 60
"""Seconds until a table is tried again: after the database failed it, and after any other failure."""


class Decision(NamedTuple):
    move: Move
    stood_in: bool
    """Whether the bot failed, so that the stand-in made the move."""


Decide = Callable[[str, View], Awaitable[Decision]]


class Scheduler:
    def __init__(self, hub: Hub, decide: Decide, tasks: Tasks, cores: int, is_one_device: bool) -> None:
        self._is_one_device = is_one_device
        self._hub, self._decide, self._tasks = hub, decide, tasks
        self._timers: dict[str, asyncio.TimerHandle] = {}
        self._acting: set[str] = set()
        self._retry_at: dict[str, float] = {}
        self._queues: dict[str, BotQueue] = defaultdict(lambda: BotQueue(cores))
        self._grace_shown = hub.time.grace
        hub.on_own_change.append(self._set_timer)

    async def sweep(self) -> None:
        hub = self._hub
        await hub.time.start()
        if self._grace_shown != hub.time.grace:
            self._grace_shown = hub.time.grace
            for room in hub.rooms.values():
                if shows_too_little_time(room.table, hub.time.grace):
                    self._set_timer(room)
        now = hub.time.now()
        self._retry_at = {code: when for code, when in self._retry_at.items() if when > now}
        # Tables that wait or fail stay the most overdue, and must not hide those behind them.
        batch = _BATCH + len(self._acting) + len(self._retry_at)
        for code in await hub.store.query(rows.overdue, now - _HEAD_START, batch):
            if code not in self._acting and code not in self._retry_at:
                await self._by_itself(self._take_over, code)

    async def _by_itself(self, work: Callable[[str], Awaitable[None]], code: str) -> None:
        """Does one table's work, and sets a retry if it fails, so that its trouble stops no other table."""
        try:
            await work(code)
        except Exception as error:
            wait = _RETRY_SOON if isinstance(error, UnavailableError) else _RETRY_LATE
            self._retry_at[code] = self._hub.time.now() + wait
            report(error)

    async def _take_over(self, code: str) -> None:
        hub = self._hub
        try:
            room = await hub.room(code)
            await hub.refresh(room)
        except (Refusal, DamagedError):
            await hub.store.write(rows.set_due, code, None, None)
            return
        due = timers.next_due(room.table, hub.delays)
        if due is None or due > hub.time.now():  # It was stored by a process with other delays.
            await hub.store.write(rows.set_due, code, room.table.version, due)
        self._set_timer(room)

    def _set_timer(self, room: Room) -> None:
        with suppress(KeyError):
            self._timers.pop(room.code).cancel()
        hub, now = self._hub, room.now()
        is_owed = shows_too_little_time(room.table, hub.time.grace)
        due = now if is_owed else timers.next_due(room.table, hub.delays)
        if due is not None and due - now <= _LONGEST_TIMER and room.code not in self._acting:
            self._timers[room.code] = asyncio.get_running_loop().call_later(due - now, self._ring, room.code)

    def _ring(self, code: str) -> None:
        del self._timers[code]
        self._acting.add(code)
        self._tasks.start(self._by_itself(self._act, code))

    async def _act(self, code: str) -> None:
        hub = self._hub
        try:
            table = (await hub.room(code)).table
            bot = table.bot_for(table.started().game.turn) if table.phase == "playing" else None
            for_people = bot is None or table.people_playing > 0
            async with self._queues[bot or ""].turn(for_people, lambda: self._is_watched(code)):
                room = await hub.room(code)
                await self._do_what_is_due(room)
        finally:
            self._acting.discard(code)
        self._set_timer(room)

    async def _do_what_is_due(self, room: Room) -> None:
        hub = self._hub
        if self._is_one_device and not room.connections:
            await hub.change(room, lambda table: clock.wait_for_return(table, room.now()))
        if turn := await hub.change(room, lambda table: timers.catch_up(table, hub.delays, room.now())):
            move, failed = await self._decide(turn.bot, turn.view)
            if turn.mover == "clock":  # Since the last beat, another process may have given more time.
                await hub.time.beat(at_rest=False)
            await hub.change(
                room, lambda table: timers.finish_bot_turn(table, hub.delays, turn, move, room.now(), failed)
            )

    def _is_watched(self, code: str) -> bool:
        return code in self._hub.rooms and bool(self._hub.rooms[code].connections)
