"""A player's own row: making, renaming, finding and forgetting them."""

import re
import secrets
from collections.abc import Collection
from contextlib import suppress
from itertools import islice
from typing import NamedTuple

from sqlalchemy import Connection, func, select

from jackrow.store import rows
from jackrow.store.schema import devices, games, player_games, players, tables
from jackrow.tables.names import Person, look_of
from jackrow.tables.recording import without_name
from jackrow.tables.state import GameHeader, TableState

_HAS_OPENING = '"opening":"'


class Found(NamedTuple):
    id: str
    name: str
    created_at: float
    used_at: float


def create(
    connection: Connection, name: str, now: float, player: str | None = None, home: str | None = None
) -> str:
    player = player or secrets.token_hex(8)
    connection.execute(
        players.insert(), {"id": player, "name": name, "created_at": now, "named_at": now, "home": home}
    )
    return player


def existing(connection: Connection, ids: Collection[str]) -> set[str]:
    """Those of these players who have not been forgotten. They are locked against that until the commit."""
    held = select(players.c.id).where(players.c.id.in_(ids)).with_for_update(key_share=True, read=True)
    return set(connection.execute(held).scalars()) if ids else set()


def make_regular(connection: Connection, ids: Collection[str], at: str = "") -> None:
    """Makes guests ordinary players, as on getting a second device or table.

    Guests of table `at` stay guests.
    """
    connection.execute(players.update().where(players.c.id.in_(ids), players.c.home != at), {"home": None})


def rename(connection: Connection, person: Person, but_at: str = "", also_at: Collection[str] = ()) -> None:
    """Stores a player's name, and has their tables read again.

    So are the tables in `also_at`, where only a notice names them.
    """
    connection.execute(
        players.update().filter_by(id=person.id), {"name": person.name, "named_at": person.named_at}
    )
    theirs = tables.c.code.in_(select(player_games.c.code).filter_by(player=person.id))
    rows.outdate(connection, (theirs | tables.c.code.in_(also_at)) & (tables.c.code != but_at))


def erase_name(connection: Connection, person: Person, also_at: Collection[str]) -> None:
    """Take their name away, and also out of every record that a game goes on from.

    Such a record is only text, which anyone may have sent. So a namesake's name goes from it too.
    """
    if person.name:
        # A record may quote a name, but it leaves each word of it as it is.
        word = max(re.findall(r"\w+", person.name), key=len, default="")
        _erase_from_games(connection, person.name, word)
        _erase_from_lobbies(connection, person.name, word)
    rename(connection, person._replace(name=""), also_at=also_at)


def note_owner_link(connection: Connection, player: str, now: float) -> None:
    connection.execute(players.update().filter_by(id=player), {"owner_link_at": now})


def search(connection: Connection, text: str, skip: int, limit: int) -> list[Found]:
    """Finds players by part of their name, newest first, without guests.

    Names are compared in Python, since SQLite knows the case of A to Z only.
    """
    regulars = select(players.c.id, players.c.name, players.c.created_at).where(players.c.home.is_(None))
    wanted = look_of(text)
    with connection.execute(regulars.order_by(players.c.created_at.desc())) as everyone:
        page = list(islice((each for each in everyone if wanted in look_of(each.name)), skip, skip + limit))
    uses = select(devices.c.player, func.max(devices.c.used_at)).group_by(devices.c.player)
    used_at = dict(connection.execute(uses.where(devices.c.player.in_([each.id for each in page]))).all())
    return [Found(*each, used_at.get(each.id, 0.0)) for each in page]


def _erase_from_games(connection: Connection, name: str, word: str) -> None:
    quoting = games.c.deal.contains(_HAS_OPENING) & games.c.deal.contains(word, autoescape=True)
    for code, number in connection.execute(select(games.c.code, games.c.number).where(quoting)).all():
        rows.outdate(connection, tables.c.code == code)  # First, since it takes the table's lock.
        this = {"code": code, "number": number}
        with suppress(ValueError):  # One damaged game is no reason to leave the name in the others.
            header = GameHeader.model_validate_json(
                connection.execute(select(games.c.deal).filter_by(**this)).scalar() or ""
            )
            header = header.model_copy(update={"opening": without_name(header.opening or "", name)})
            connection.execute(games.update().filter_by(**this), {"deal": header.model_dump_json()})


def _erase_from_lobbies(connection: Connection, name: str, word: str) -> None:
    quoting = tables.c.state.contains(_HAS_OPENING) & tables.c.state.contains(word, autoescape=True)
    rows.outdate(connection, quoting)
    for code, text in connection.execute(select(tables.c.code, tables.c.state).where(quoting)).all():
        with suppress(ValueError):
            state = TableState.from_json(text)
            state.opening = without_name(state.opening or "", name)
            connection.execute(tables.update().filter_by(code=code), {"state": state.to_json()})
