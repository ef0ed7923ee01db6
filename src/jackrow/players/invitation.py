"""The invitation to a server that is kept for those invited. It works like a home's Wi-Fi password.

A backup holds only its hash. After a restore the old link still works, and the owner is shown a second one.
"""

from sqlalchemy import Connection, func, select

from jackrow.players import keys
from jackrow.store import revocations
from jackrow.store.schema import players, status
from jackrow.tables.refusals import Refusal
from jackrow.tables.tokens import hash_token


def current(connection: Connection) -> str | None:
    key: str | None = connection.execute(select(status.c.invitation)).scalar_one()
    return key


def offer(connection: Connection, key: str) -> str:
    """Make this the invitation, unless there is one. Gives the one in force."""
    key_hash = func.coalesce(status.c.invitation_hash, hash_token(key))
    unset = status.update().where(status.c.invitation.is_(None))
    connection.execute(unset.values(invitation=key, invitation_hash=key_hash))
    return current(connection) or key


def replace(connection: Connection, key: str) -> None:
    """Make this the invitation. Nobody is invited any longer, until they accept it."""
    if not keys.is_first_issue(connection, hash_token(key)):
        return
    revocations.note(connection.engine.url, _hashes(connection))
    connection.execute(status.update(), {"invitation": key, "invitation_hash": hash_token(key)})


def accept(connection: Connection, player: str, key: str) -> None:
    if hash_token(key) not in _hashes(connection):
        raise Refusal("bad_invitation")
    in_force = select(status.c.invitation_hash).scalar_subquery()
    connection.execute(players.update().filter_by(id=player).values(invitation=in_force))


def is_invited(connection: Connection, player: str) -> bool:
    in_force = players.c.invitation == select(status.c.invitation_hash).scalar_subquery()
    return (
        connection.execute(select(players.c.id).where(players.c.id == player, in_force)).first() is not None
    )


def _hashes(connection: Connection) -> set[str]:
    key, key_hash = connection.execute(select(status.c.invitation, status.c.invitation_hash)).one()
    return set(filter(None, (key and hash_token(key), key_hash)))
