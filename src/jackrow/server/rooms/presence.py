"""Tells each table whom this process sees and misses."""

from collections.abc import Iterable

from jackrow.server.rooms.hub import Hub
from jackrow.server.rooms.room import Room
from jackrow.server.rooms.tasks import Tasks
from jackrow.tables import attendance
from jackrow.tables.table import Table


class Presence:
    def __init__(self, hub: Hub, tasks: Tasks) -> None:
        self._hub, self._tasks = hub, tasks
        hub.on_foreign_change.append(self.vouch)

    def heard(self, room: Room, player: str) -> None:
        """Counts a player as present because they made a request, as a program with no socket does."""
        room.heard_from[player] = room.now()
        if player in room.table.state.absences:
            self._tasks.start(self._report(room, {player}, set()))

    def vouch(self, room: Room) -> None:
        self._tasks.start(self._report(room, set(), set()))

    def lost(self, room: Room, players: Iterable[str], silent_for: float = 0) -> None:
        self._tasks.start(self._report(room, set(), set(players), silent_for))

    def roll_call(self, room: Room) -> None:
        room.stirred_at = room.now()
        lately = room.stirred_at - self._hub.delays.away_after
        room.heard_from = {player: when for player, when in room.heard_from.items() if when > lately}
        self.lost(room, room.table.members - room.heard_from.keys())

    def heartbeat(self, room: Room) -> None:
        """Checks who is present, on a connection's ping.

        A table that stands still may be waiting for someone whose process died without a word.
        """
        if room.now() - room.stirred_at > self._hub.delays.away_after:
            self.roll_call(room)
        elif room.table.state.absences:
            self.vouch(room)

    async def _report(self, room: Room, heard: set[str], missed: set[str], silent_for: float = 0) -> None:
        def report(table: Table) -> None:
            now = room.now()
            attendance.take_attendance(table, room.connected, heard, missed, now - silent_for, now)

        # A change in flight may be noting the very absence that this report would strike.
        async with room.lock:
            is_news = attendance.is_news(room.table, room.connected, heard, missed)
        if is_news:
            await self._hub.change(room, report)
