"""The short way to store changes that are only a move: several tables' in one commit, as plain SQL.

`benchmarks.load` measures what it saves: see docs/benchmarks.md. It has no failures of its own to
explain, since whatever it does not store goes the usual way, through `rows`.
"""

import asyncio
import json
import math
from functools import partial
from typing import Any, NamedTuple

from jackrow.store import rows
from jackrow.store.errors import UnavailableError
from jackrow.store.store import Store
from jackrow.tables.changes import Change

GATHER_SECONDS = 0.03
"""While several tables are busy, the time from one commit to the next. One table alone never waits."""

_UPDATE = """
    UPDATE tables SET version = ?, state = ?, due_at = ?, changed_at = ?, to_move = ?
    WHERE code = ? AND version = ?
"""
_INSERT = "INSERT INTO moves (code, game, ply, move, request, mover)"
# It skips a row that is locked, so that one table can't hold up the others.
_ALL_AT_ONCE = f"""
    WITH sent AS (
        SELECT sent.* FROM json_to_recordset(%s::json) AS sent(
            version int, state text, due_at float8, changed_at float8, to_move text, "table" text, was int,
            game int, ply int, move text, request text, mover text
        ), LATERAL (
            SELECT FROM tables WHERE code = sent.table AND version = sent.was FOR NO KEY UPDATE SKIP LOCKED
        ) AS locked
    ), updated AS (
        UPDATE tables SET (version, state, due_at, changed_at, to_move) = (
            SELECT version, state, due_at, changed_at, to_move FROM sent WHERE sent.table = code
        ) WHERE code = ANY(ARRAY(SELECT sent.table FROM sent))
    )
    {_INSERT} SELECT sent.table, game, ply, move, request, mover FROM sent
    RETURNING code,
        (SELECT pg_notify('{rows.CHANNEL}', code || ' ' || version) FROM sent WHERE sent.table = code)
"""


class _Waiting(NamedTuple):
    change: Change
    due_at: float | None
    is_stored: asyncio.Future[bool]


class MoveWriter:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._gathering: dict[str, _Waiting] | None = None
        self._last_at, self._last_code = -math.inf, ""

    async def write(self, change: Change, due_at: float | None) -> bool:
        """Stores a move, and returns True once it is on disk.

        After False it is most likely not stored, and the table's version will tell.
        """
        loop, code = asyncio.get_running_loop(), change.before.code
        own = _Waiting(change, due_at, loop.create_future())
        if self._gathering is not None:
            self._gathering[code] = own
            return await own.is_stored
        # The first to come writes for all.
        batch = self._gathering = {code: own}
        stored: set[str] = set()
        try:
            try:
                if code != self._last_code and (wait := self._last_at + GATHER_SECONDS - loop.time()) > 0:
                    await asyncio.sleep(wait)
            finally:
                self._gathering, self._last_at, self._last_code = None, loop.time(), code
            commit = _commit_on_sqlite if self._store.is_sqlite else _commit_on_postgresql
            stored = await self._store.write_directly(partial(commit, list(batch.values()))) or stored
        except UnavailableError:
            for each in batch.values():
                if each is not own and not each.is_stored.done():
                    each.is_stored.set_exception(UnavailableError())
            raise
        finally:
            for table, each in batch.items():
                if not each.is_stored.done():
                    each.is_stored.set_result(table in stored)
        return code in stored


def _rows_of(batch: list[_Waiting]) -> list[tuple[rows.ChangedRow, dict[str, object]]]:
    """The rows to write for a batch, without the moves whose callers have given up."""
    return [
        (
            rows.changed_row(change, due_at),
            {"game": change.after.state.game_number, "ply": move.ply, **move.logged._asdict()},
        )
        for change, due_at, is_stored in batch
        if (move := change.only_move) and not is_stored.cancelled()
    ]


def _commit_on_sqlite(batch: list[_Waiting], driver: Any) -> set[str]:
    stored = set()
    for row, move in _rows_of(batch):
        if driver.execute(_UPDATE, row).rowcount:
            driver.execute(f"{_INSERT} VALUES (?, ?, ?, ?, ?, ?)", (row.table, *move.values()))
            stored.add(row.table)
    driver.commit()
    return stored


def _commit_on_postgresql(batch: list[_Waiting], driver: Any) -> set[str]:
    """Stores a batch in one round trip, since after each trip a thread has to wait for the GIL."""
    sent = json.dumps([row._asdict() | move for row, move in _rows_of(batch)])
    driver.autocommit = True
    try:
        return {code for code, _ in driver.execute(_ALL_AT_ONCE, [sent]).fetchall()}
    finally:
        if not driver.closed:
            driver.autocommit = False
