"""Keeps the rooms in step with other processes, and clears out what is idle."""

import logging
from collections.abc import Callable, Coroutine
from typing import Any

from jackrow.server.rooms.hub import Hub
from jackrow.server.rooms.tasks import Tasks
from jackrow.server.rooms.timekeeper import BEAT_SECONDS
from jackrow.store import retention, rows
from jackrow.store.store import Store
from jackrow.tables.refusals import Refusal

FollowChanges = Callable[[Store, Callable[[str, int], None], Callable[[], None]], Coroutine[Any, Any, None]]
"""A coroutine that reports a table's new version, or that any table may have changed, until cancelled."""

IDLE_SECONDS = 120
_DAY = 86_400
log = logging.getLogger(__name__)


class Housekeeping:
    def __init__(self, hub: Hub, tasks: Tasks, retention_days: float | None) -> None:
        self._hub, self._tasks, self._retention_days = hub, tasks, retention_days
        self._unsure = False

    def start(self, follow_changes: FollowChanges | None) -> None:
        self._hub.on_players_change.append(self._doubt)
        if follow_changes:
            self._tasks.start(follow_changes(self._hub.store, self._changed, self._doubt))
        self._tasks.repeat(lambda: self._hub.time.beat(at_rest=not self._hub.rooms), BEAT_SECONDS)
        self._tasks.repeat(self._settle_doubt, 1)
        self._tasks.repeat(self._leave_idle_rooms, IDLE_SECONDS / 4)
        if self._retention_days is not None:
            self._tasks.repeat(self._delete_old_tables, min(600, max(1, self._retention_days * _DAY / 4)))

    def _changed(self, code: str, version: int) -> None:
        room = self._hub.rooms.get(code)
        # A room that nobody watches can wait until it is next asked for.
        if room and room.connections and not 0 <= version <= room.table.version:
            self._tasks.start(self._advance(code, version))

    async def _advance(self, code: str, version: int) -> None:
        try:
            await self._hub.advance(await self._hub.room(code), version)
        except Exception:
            self._unsure = True
            raise

    def _doubt(self) -> None:
        self._unsure = True
        self._tasks.start(self._settle_doubt())

    async def _settle_doubt(self) -> None:
        unsure, self._unsure = self._unsure, False
        rooms = self._hub.rooms.values()
        watched = [room.code for room in rooms if room.connections and (unsure or room.was_interrupted)]
        try:
            versions = await self._hub.store.query(rows.versions_of, watched) if watched else {}
        except Exception:
            self._unsure = True
            raise
        for code, version in versions.items():
            self._changed(code, version)

    async def _leave_idle_rooms(self) -> None:
        lately = self._hub.time.now() - IDLE_SECONDS
        for room in list(self._hub.rooms.values()):
            if room.used_at < lately and not room.connections and not room.lock.locked():
                self._hub.drop(room, Refusal("try_again"))

    async def _delete_old_tables(self) -> None:
        hub, days = self._hub, self._retention_days or 0
        await hub.time.confirm()  # So that the outage which a start ends is stored.
        after: str | None = ""
        while after is not None:
            codes, after = await hub.store.write(retention.delete_idle, days * _DAY, hub.time.wall(), after)
            if codes:
                log.warning("Deleted, after --retention-days %g without a change: %s.", days, " ".join(codes))
            for room in filter(None, map(hub.rooms.get, codes)):
                hub.drop(room, Refusal("no_table"))
