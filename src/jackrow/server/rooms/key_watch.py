"""Keeps open sockets in step with their keys, and notes when each key was last used."""

import asyncio

from jackrow.players import keys
from jackrow.server.rooms.hub import Hub
from jackrow.server.rooms.room import Connection
from jackrow.server.rooms.tasks import Tasks

_NOTE_EVERY = 10


class KeyWatch:
    def __init__(self, hub: Hub, tasks: Tasks) -> None:
        self._hub, self._tasks = hub, tasks
        self._used_at: dict[str, float] = {}
        self._checked_at: int | None = None
        """The count of changes to keys when all connections were last checked."""
        self._unchecked: set[Connection] = set()
        self._lock = asyncio.Lock()

    def start(self) -> None:
        self._hub.on_players_change.append(lambda: self._tasks.start(self._check_connections()))
        self._tasks.repeat(self._check_connections, 1)
        self._tasks.repeat(self.store_uses, _NOTE_EVERY)

    def watch(self, connection: Connection) -> None:
        """Queues a connection for a check, since its new keys may have ended since they were looked up."""
        self._unchecked.add(connection)

    def note_use(self, key_hash: str) -> None:
        self._used_at[key_hash] = self._hub.time.wall()

    async def store_uses(self) -> None:
        """Stores when each key was last used, in one batch, so that a request costs no write."""
        if used_at := self._used_at:
            self._used_at = {}
            await self._hub.store.write(keys.note_use, used_at)

    async def _check_connections(self) -> None:
        """Looks connections' keys up again, since any process may have ended one, or merged its guest."""
        store, rooms = self._hub.store, self._hub.rooms.values()
        if not any(connection.keys for room in rooms for connection in room.connections):
            self._unchecked.clear()
            return
        async with self._lock:
            count = await store.query(keys.changes)
            due, self._unchecked = self._unchecked, set()
            if count != self._checked_at:
                due = {connection for room in rooms for connection in room.connections}
            self._checked_at = None  # If this fails, the next check takes them all.
            await self._check({connection: connection.keys for connection in due})
            self._checked_at = count

    async def _check(self, keys_by_connection: dict[Connection, list[keys.SignedIn | None]]) -> None:
        hashes = [key.key_hash for held in keys_by_connection.values() for key in held if key]
        found = await self._hub.store.query(keys.signed_in, hashes) if hashes else []
        good = {each.key_hash: each for each in found}
        for connection, held in keys_by_connection.items():
            if connection.keys is held:  # Else it has said hello again meanwhile.
                players = connection.players
                connection.keys = [key and good.get(key.key_hash) for key in held]
                if connection.players != players:
                    connection.refresh()
