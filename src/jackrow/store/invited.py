"""The invitation to a server that is kept for those invited. It works like a home's Wi-Fi password.

Each function runs inside its caller's transaction.
"""

import hmac

from sqlalchemy import Connection, select

from jackrow.store.schema import players, status
from jackrow.tables.refusals import Refusal


def current(connection: Connection) -> str | None:
    key: str | None = connection.execute(select(status.c.invitation)).scalar_one()
    return key


def offer(connection: Connection, key: str) -> str:
    """The first to be offered stays."""
    connection.execute(status.update().where(status.c.invitation.is_(None)), {"invitation": key})
    return current(connection) or key


def replace(connection: Connection, key: str) -> None:
    """Nobody is invited any longer, until they accept this one."""
    connection.execute(status.update(), {"invitation": key})


def accept(connection: Connection, player: str, key: str) -> None:
    wanted = current(connection)
    if not (wanted and hmac.compare_digest(key.encode(errors="replace"), wanted.encode())):
        raise Refusal("bad_invitation")
    connection.execute(players.update().filter_by(id=player), {"invitation": wanted})


def is_invited(connection: Connection, player: str) -> bool:
    in_force = players.c.invitation == select(status.c.invitation).scalar_subquery()
    return (
        connection.execute(select(players.c.id).where(players.c.id == player, in_force)).first() is not None
    )
