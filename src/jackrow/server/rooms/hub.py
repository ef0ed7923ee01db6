"""The one way in which a table is read or changed.

The database is the truth and a room is a copy of it, so any number of processes can serve one table.
"""

import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import TypeVar

from sqlalchemy import Connection

from jackrow.players import following, keys
from jackrow.server.rooms.room import Room
from jackrow.server.rooms.timekeeper import Clocks, Timekeeper
from jackrow.store import rows
from jackrow.store.errors import DamagedError, OutdatedError, UnavailableError
from jackrow.store.moves import MoveWriter
from jackrow.store.store import Store
from jackrow.tables import changes, timers
from jackrow.tables.changes import Change
from jackrow.tables.events import Merged, Renamed
from jackrow.tables.outages import Grace, give_grace
from jackrow.tables.refusals import Refusal
from jackrow.tables.table import Table
from jackrow.tables.tokens import codes_for

T = TypeVar("T")
log = logging.getLogger(__name__)


@contextmanager
def unless_gone() -> Iterator[None]:
    """Suppresses the errors of a deleted or damaged table, so that work at other tables goes on."""
    try:
        yield
    except DamagedError:
        pass
    except Refusal as refusal:
        if refusal.reason not in ("no_table", "damaged"):
            raise


class Hub:
    def __init__(self, store: Store, delays: timers.Delays, clocks: Clocks) -> None:
        self.store, self.delays = store, delays
        self.time = Timekeeper(store, clocks)
        self.rooms: dict[str, Room] = {}
        self.on_own_change: list[Callable[[Room], None]] = []
        """Called when this process has opened or changed a room, and so answers for what is due next."""
        self.on_foreign_change: list[Callable[[Room], None]] = []
        self.on_players_change: list[Callable[[], None]] = []
        """Called when this process has changed a name or a key, which any table may show."""
        self._moves = MoveWriter(store)
        self._known_damaged: set[str] = set()

    async def create(
        self, table: Table, alter: Callable[[Table], None], token_hash: str, most_tables: int
    ) -> str:
        """Alter a new table, store it and give its code. With a known token, the request has come again."""
        change, _ = changes.apply(table, alter, self.time.now(), self.time.wall())
        change.after.version = 0
        codes = codes_for(token_hash)
        while not (code := await self.store.query(keys.issued_for, token_hash)):
            change.after.code = next(codes)
            with suppress(OutdatedError):
                if not await self.store.write(following.store_new, change, most_tables):
                    raise Refusal("too_many_tables")
                return change.after.code
        return code

    async def room(self, code: str) -> Room:
        """Returns a table's room, loading it if need be.

        It may be a moment behind the database; `refresh` and `change` both notice.
        """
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
        """Brings the room up to date with every change that was stored before the call."""
        await self.advance(room, await self.store.query(rows.version_of, room.code))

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

    async def delete(
        self, room: Room, check: Callable[[Table], None], is_kept: Callable[[Connection], bool]
    ) -> bool:
        """Deletes a table, or returns False if `is_kept` says to keep it, in the same transaction."""

        def delete(connection: Connection) -> bool:
            if is_kept(connection):
                return False
            rows.delete(connection, room.table)
            return True

        async with self.store.in_time(), room.lock:
            while True:
                await self._reload(room)
                check(room.table)
                with suppress(OutdatedError):
                    if is_deleted := await self.store.write(delete):
                        self.drop(room, Refusal("no_table"))
                    return is_deleted

    def players_changed(self) -> None:
        for listener in self.on_players_change:
            listener()

    def codes_mentioning(self, player: str) -> list[str]:
        """The codes of the tables that mention a player, among those that this process holds."""
        return [code for code, room in self.rooms.items() if player in room.table.people]

    def drop(self, room: Room, why: Refusal) -> None:
        room.close(why)
        if self.rooms.get(room.code) is room:
            del self.rooms[room.code]

    async def _change(self, room: Room, alter: Callable[[Table], T]) -> T:
        def with_grace(draft: Table) -> T:
            give_grace(draft, self.time.grace, self.delays)
            if room.was_interrupted:  # Perhaps too briefly for an outage, or at this table alone.
                give_grace(draft, Grace.after(0, self.time.now()), self.delays)
            return alter(draft)

        while True:
            await self.time.confirm()
            try:
                change, answer = changes.apply(room.table, with_grace, self.time.now(), self.time.wall())
            except (Refusal, ValueError):
                if await self._is_current(room):
                    raise
            else:
                if await (self._is_current(room) if change.is_empty else self._commit(room, change)):
                    return answer
            await self._reload(room)

    async def _commit(self, room: Room, change: Change) -> bool:
        due_at = timers.next_due(change.after, self.delays)
        try:
            if not (following.has_no_followers(change) and await self._moves.write(change, due_at)):
                await self.store.write(following.store_change, change, due_at)
        except OutdatedError:
            # With the version unchanged, the clash is with a row that should not be there.
            if await self._is_current(room):
                await self._reload(room)
                raise DamagedError from None
            return False
        room.show(change.after, change.only_move is not None)
        self._tell(self.on_own_change, room)
        if not change.only_move and any(isinstance(event, Renamed | Merged) for event in change.events):
            self.players_changed()
        return True

    async def _is_current(self, room: Room) -> bool:
        return await self.store.query(rows.version_of, room.code) == room.table.version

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
