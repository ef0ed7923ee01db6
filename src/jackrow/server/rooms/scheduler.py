"""Does what is due at each table: bots' moves, clocks that run out, and absences.

The process that changed a table last sets a timer for it. If that process dies, another finds the
table overdue in the database. Should both act, the table's version lets only one of them commit.
"""

import asyncio
import time
from contextlib import suppress

from jackrow.server.rooms.bots import Bots
from jackrow.server.rooms.hub import Hub
from jackrow.server.rooms.room import Room
from jackrow.server.rooms.tasks import Tasks
from jackrow.store import rows
from jackrow.tables import agenda
from jackrow.tables.refusals import Refusal

_GRACE_SECONDS = 1
"""How long the process with the timer has before others step in."""
_BATCH = 200


class Scheduler:
    def __init__(self, hub: Hub, bots: Bots, tasks: Tasks) -> None:
        self._hub, self._bots, self._tasks = hub, bots, tasks
        self._timers: dict[str, asyncio.TimerHandle] = {}
        self._acting: set[str] = set()
        hub.on_own_change.append(self._set_timer)

    async def sweep(self) -> None:
        store = self._hub.store
        for code in await store.ask(rows.overdue, time.time() - _GRACE_SECONDS, _BATCH):
            if code in self._acting:
                continue
            try:
                room = await self._hub.room(code)
                await self._hub.refresh(room)
            except Refusal:
                await store.write(rows.set_due, code, None, None)
                continue
            due = agenda.next_due(room.table, self._hub.pace)
            if due is None or due > time.time():  # It was stored by a process with another pace.
                await store.write(rows.set_due, code, room.table.version, due)
            self._set_timer(room)

    def _set_timer(self, room: Room) -> None:
        with suppress(KeyError):
            self._timers.pop(room.code).cancel()
        due = agenda.next_due(room.table, self._hub.pace)
        if due is not None and room.code not in self._acting:
            wait = max(0, due - time.time())
            self._timers[room.code] = asyncio.get_running_loop().call_later(wait, self._ring, room.code)

    def _ring(self, code: str) -> None:
        del self._timers[code]
        self._acting.add(code)
        self._tasks.start(self._act(code))

    async def _act(self, code: str) -> None:
        hub = self._hub
        try:
            room = await hub.room(code)
            turn = await hub.change(room, lambda table: agenda.catch_up(table, hub.pace, time.time()))
            if turn:
                move, failed = await self._bots.decide(turn.bot, turn.view)
                await hub.change(
                    room,
                    lambda table: agenda.finish_bot_turn(table, hub.pace, turn, move, time.time(), failed),
                )
        finally:
            self._acting.discard(code)
        self._set_timer(room)
