"""How far table time has come. Each function runs inside its caller's transaction."""

from typing import NamedTuple

from sqlalchemy import Connection, bindparam, case, func, select

from jackrow.store.schema import outages, status, tables, upsert
from jackrow.tables.outages import Grace


class Reading(NamedTuple):
    table_time: float
    wall_time: float
    """What the system clock said then."""
    resumed_at: float
    grace_until: float


_COLUMNS = [status.c[name] for name in Reading._fields]
_READ = select(*_COLUMNS)
_FORWARD = {
    name: case((status.c[name] > bindparam(f"new_{name}"), status.c[name]), else_=bindparam(f"new_{name}"))
    for name in ("table_time", "resumed_at", "grace_until")
}
_ADVANCE = status.update().values(**_FORWARD, wall_time=bindparam("wall")).returning(*_COLUMNS)


def read(connection: Connection, wall_time: float) -> Reading:
    row = connection.execute(_READ).one()
    if row.table_time is not None:
        return Reading(*row)
    # Earlier versions stored the system clock's time in tables, so table time goes on from the last of it.
    latest = connection.execute(select(func.max(tables.c.changed_at))).scalar() or wall_time
    return Reading(latest, latest, 0, 0)


def advance(
    connection: Connection, table_time: float, wall_time: float, grace: Grace, lost: float
) -> Reading:
    """Store the time, and any outage that has just ended. Nothing that another process stored is set back."""
    if lost:
        outage = upsert(connection, outages).values(ended_at=wall_time, seconds=lost)
        connection.execute(outage.on_conflict_do_nothing())
    new = {"new_table_time": table_time, "new_resumed_at": grace.resumed_at, "new_grace_until": grace.until}
    return Reading(*connection.execute(_ADVANCE, {**new, "wall": wall_time}).one())
