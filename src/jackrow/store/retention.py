"""Deleting tables that nobody has used for long. It runs inside its caller's transaction."""

from contextlib import suppress

from sqlalchemy import Connection, select

from jackrow.store import rows
from jackrow.store.schema import games, outages, tables
from jackrow.tables.clock import ABANDONED_AFTER
from jackrow.tables.state import TableState

_BATCH = 200


def delete_idle(
    connection: Connection, seconds: float, now: float, after: str
) -> tuple[list[str], str | None]:
    """Delete a batch of the tables that have not changed while a server ran for this long.

    A table at which something is due stays, and a game over days first gets the longest that a turn can take.
    Gives the deleted codes, and the code to go on `after`, if there may be more.
    """
    limit, slow_limit = (_start_of(connection, each, now) for each in (seconds, seconds + ABANDONED_AFTER))
    is_idle = (tables.c.changed_at < limit) & tables.c.due_at.is_(None)
    is_running = select(games).where(games.c.code == tables.c.code, games.c.result.is_(None)).exists()
    idle = select(tables.c.code, tables.c.state, tables.c.changed_at, is_running).where(is_idle)
    found = connection.execute(idle.where(tables.c.code > after).order_by(tables.c.code).limit(_BATCH)).all()
    codes = [
        code
        for code, state, changed_at, running in found
        if changed_at < slow_limit or not (running and _is_slow(state))
    ]
    deleted = rows.delete_where(connection, is_idle & tables.c.code.in_(codes))
    return deleted, found[-1].code if len(found) == _BATCH else None


def _start_of(connection: Connection, seconds: float, now: float) -> float:
    """The moment since which a server has run for this many seconds."""
    start = now - seconds
    for ended_at, lost in connection.execute(select(outages).order_by(outages.c.ended_at.desc())).all():
        if ended_at < start:
            break
        start -= lost
    return start


def _is_slow(state: str) -> bool:
    with suppress(ValueError):
        return TableState.from_json(state).clock.pace == "slow"
    return False
