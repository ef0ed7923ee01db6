"""The one way in which a table is read or changed.

The database is the truth and a room is a copy of it, so any number of processes can serve one table.
"""

import logging
from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar

from jackrow.server.rooms.room import Room
from jackrow.server.rooms.timekeeper import Clocks, Timekeeper
from jackrow.store import rows
from jackrow.store.errors import DamagedError, OutdatedError, UnavailableError
from jackrow.store.store import Store
from jackrow.tables import agenda, slow
from jackrow.tables.outages import Grace, give_grace
from jackrow.tables.refusals import Refusal
from jackrow.tables.table import Table
from jackrow.tables.tokens import codes_for

T = TypeVar("T")
log = logging.getLogger(__name__)


class Hub:
    def __init__(self, store: Store, pace: agenda.Pace, clocks: Clocks | None = None) -> None:
        self.store, self.pace = store, pace
        self.time = Timekeeper(store, clocks or Clocks())
        self.rooms: dict[str, Room] = {}
        self.on_own_change: list[Callable[[Room], None]] = []
        """Called when this process has opened or changed a room, and so answers for what is due next."""
        self.on_foreign_change: list[Callable[[Room], None]] = []
        self._known_damaged: set[str] = set()

    async def create(self, table: Table, most_tables: int) -> None:
        """Gives the table its code. If one with its host token is stored, the request has come again."""
        for code in codes_for(table.state.host_token_hash or ""):
            table.code = code
            try:
                if not await self.store.write(rows.insert, table, most_tables, self.time.wall()):
                    raise Refusal("too_many_tables")
                return
            except OutdatedError:
                with suppress(Refusal):
                    if (await self._load(table.code)).state.host_token_hash == table.state.host_token_hash:
                        return

    async def room(self, code: str) -> Room:
        """It may be a moment behind the database; `refresh` and `change` both notice."""
        if code not in self.rooms:
            async with self.store.in_time():
                table = await self._load(code)
                await self.time.start()
            if code not in self.rooms:
                self.rooms[code] = Room(table, self.time.now)
                self._tell(self.on_own_change, self.rooms[code])
        self.rooms[code].used_at = self.time.now()
        return self.rooms[code]

    async def refresh(self, room: Room) -> None:
        """Afterwards the room holds every change that was stored before the call."""
        await self.advance(room, await self.store.ask(rows.version_of, room.code))

    async def advance(self, room: Room, version: int) -> None:
        """Read the table again, unless the room already has this version."""
        if not 0 <= version <= room.table.version:
            async with self.store.in_time(), room.lock:
                if not 0 <= version <= room.table.version:
                    await self._reload(room)

    async def change(self, room: Room, alter: Callable[[Table], T]) -> T:
        """Alter a copy, store it, and only then show it. `alter` runs again if another process came first."""
        try:
            async with self.store.in_time(), room.lock:
                result = await self._change(room, alter)
        except UnavailableError:
            room.was_interrupted = True
            raise
        room.was_interrupted = False
        return result

    async def delete(self, room: Room, check: Callable[[Table], None]) -> None:
        async with self.store.in_time(), room.lock:
            while True:
                await self._reload(room)
                check(room.table)
                with suppress(OutdatedError):
                    await self.store.write(rows.delete, room.table)
                    self.drop(room, Refusal("no_table"))
                    return

    def drop(self, room: Room, why: Refusal) -> None:
        room.close(why)
        if self.rooms.get(room.code) is room:
            del self.rooms[room.code]

    async def _change(self, room: Room, alter: Callable[[Table], T]) -> T:
        while True:
            await self.time.confirm()
            before = room.table
            draft = before.copy()
            give_grace(draft, self.time.grace, self.pace)
            if room.was_interrupted:  # Perhaps too briefly for an outage, or at this table alone.
                give_grace(draft, Grace.after(0, self.time.now()), self.pace)
            try:
                result = alter(draft)
                slow.settle(before, draft, self.time.now())
            except (Refusal, ValueError):
                if await self._is_current(room):
                    raise
            else:
                if await (self._is_current(room) if draft.same_as(before) else self._commit(room, draft)):
                    return result
            await self._reload(room)

    async def _commit(self, room: Room, draft: Table) -> bool:
        draft.version += 1
        try:
            await self.store.update(room.table, draft, agenda.next_due(draft, self.pace), self.time.wall())
        except OutdatedError:
            # With the version unchanged, the clash is with a row that should not be there.
            if await self._is_current(room):
                await self._reload(room)
                raise DamagedError from None
            return False
        room.show(draft)
        self._tell(self.on_own_change, room)
        return True

    async def _is_current(self, room: Room) -> bool:
        return await self.store.ask(rows.version_of, room.code) == room.table.version

    async def _reload(self, room: Room) -> None:
        try:
            room.show(await self._load(room.code))
        except Refusal as refusal:
            self.drop(room, refusal)
            raise
        self._tell(self.on_foreign_change, room)

    async def _load(self, code: str) -> Table:
        try:
            table = await self.store.read(rows.load, code)
        except DamagedError as error:
            if code not in self._known_damaged:
                self._known_damaged.add(code)
                log.error("Table %s is damaged, and is left as it is: %s.", code, error)
            raise Refusal("damaged") from None
        if table is None:
            raise Refusal("no_table")
        return table

    def _tell(self, listeners: list[Callable[[Room], None]], room: Room) -> None:
        for listener in listeners:
            listener(room)
