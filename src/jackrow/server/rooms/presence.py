"""Tells each table whom this process sees and misses."""

import time

from jackrow.server.rooms.hub import Hub
from jackrow.server.rooms.room import Room
from jackrow.server.rooms.tasks import Tasks
from jackrow.tables.attendance import take_attendance


class Presence:
    def __init__(self, hub: Hub, tasks: Tasks) -> None:
        self._hub, self._tasks = hub, tasks
        hub.on_foreign_change.append(self.vouch)

    def heard(self, room: Room, token_hash: str) -> None:
        """A program that only makes requests is here too."""
        room.heard_from[token_hash] = time.monotonic()
        if token_hash in room.table.state.absences:
            self._tasks.start(self._report(room, {token_hash}, set()))

    def vouch(self, room: Room) -> None:
        self._tasks.start(self._report(room, set(), set()))

    def lost(self, room: Room, token_hashes: list[str]) -> None:
        self._tasks.start(self._report(room, set(), set(token_hashes)))

    def roll_call(self, room: Room) -> None:
        room.stirred_at = time.monotonic()
        lately = room.stirred_at - self._hub.pace.away_after
        room.heard_from = {token_hash: when for token_hash, when in room.heard_from.items() if when > lately}
        self.lost(room, list(room.table.token_hashes - room.heard_from.keys()))

    def heartbeat(self, room: Room) -> None:
        """A table that stands still may be waiting for someone whose process died without a word."""
        if time.monotonic() - room.stirred_at > self._hub.pace.away_after:
            self.roll_call(room)
        elif room.table.state.absences:
            self.vouch(room)

    async def _report(self, room: Room, heard: set[str], missed: set[str]) -> None:
        # A change in flight may be noting the very absence that this report would strike.
        async with room.lock:
            noted, here = room.table.state.absences.keys(), heard | room.on_screen
            is_news = here & noted or (missed & room.table.token_hashes) - here - noted
        if is_news:
            await self._hub.change(
                room, lambda table: take_attendance(table, heard | room.on_screen, missed, time.time())
            )
