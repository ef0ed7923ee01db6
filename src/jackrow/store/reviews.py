"""Stored reviews. Each function runs inside its caller's transaction."""

from typing import NamedTuple

from sqlalchemy import Connection, and_, select

from jackrow.store.schema import games, reviews, upsert


class Found(NamedTuple):
    result: str | None
    packed: bytes | None
    """The packed review. None unless this version has reviewed the game."""


def find(connection: Connection, code: str, game: int, version: str) -> Found | None:
    """Looks up a game's result and review. None if there is no such game."""
    same = and_(reviews.c.code == code, reviews.c.game == game, reviews.c.version == version)
    rows = select(games.c.result, reviews.c.packed).select_from(games.outerjoin(reviews, same))
    row = connection.execute(rows.where(games.c.code == code, games.c.number == game)).first()
    return row and Found(*row)


def keep(connection: Connection, code: str, game: int, version: str, packed: bytes) -> None:
    """Stores a game's review, in place of any earlier version's."""
    latest = {"version": version, "packed": packed}
    row = upsert(connection, reviews).values(code=code, game=game, **latest)
    connection.execute(row.on_conflict_do_update(index_elements=["code", "game"], set_=latest))
