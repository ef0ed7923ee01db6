"""Tables to rows and back. Each function runs inside its caller's transaction."""

import secrets
from collections.abc import Collection
from contextlib import suppress
from typing import NamedTuple

from sqlalchemy import (
    ColumnElement,
    Connection,
    Row,
    Text,
    bindparam,
    cast,
    func,
    select,
)

from jackrow.store.errors import DamagedError, OutdatedError
from jackrow.store.schema import (
    deleted_tables,
    devices,
    games,
    moves,
    players,
    status,
    tables,
    totals,
    upsert,
)
from jackrow.tables.changes import Change
from jackrow.tables.events import Dealt, GameEnded, Moved, TookBack
from jackrow.tables.names import Person
from jackrow.tables.state import GameHeader, TableState
from jackrow.tables.table import Table
from jackrow.tables.table_game import LoggedMove, Result, TableGame

CHANNEL = "jackrow_tables"
DELETED = -1
"""The version that is announced for a table that is gone."""

# Building a statement costs more than running it, so those of every move, load and sweep are built once.
_STATE = select(tables.c.version, tables.c.state).where(tables.c.code == bindparam("table"))
_GAME = select(games.c.deal, games.c.result).filter_by(code=bindparam("table"), number=bindparam("game"))
_LOG = select(moves).filter_by(code=bindparam("table"), game=bindparam("game")).order_by(moves.c.ply)
_OVERDUE = (
    select(tables.c.code)
    .where(tables.c.due_at <= bindparam("before"))
    .order_by(tables.c.due_at)
    .limit(bindparam("batch"))
)
_VERSIONS = select(tables.c.code, tables.c.version).where(
    tables.c.code.in_(bindparam("tables", expanding=True))
)
_VERSION = select(tables.c.version).where(tables.c.code == bindparam("table"))
_UPDATE = tables.update().where(tables.c.code == bindparam("table"), tables.c.version == bindparam("was"))
_NOTIFY = func.pg_notify(CHANNEL, tables.c.code + " " + cast(tables.c.version, Text))
_UPDATE_AND_NOTIFY = _UPDATE.returning(_NOTIFY)
_INSERT_MOVES = moves.insert()
_PEOPLE = select(players.c.id, players.c.name, players.c.home.is_not(None), players.c.named_at).where(
    players.c.id.in_(bindparam("ids", expanding=True))
)


def version_of(connection: Connection, code: str) -> int:
    version: int | None = connection.execute(_VERSION, {"table": code}).scalar()
    return DELETED if version is None else version


def versions_of(connection: Connection, codes: list[str]) -> dict[str, int]:
    found = dict.fromkeys(codes, DELETED)
    for start in range(0, len(codes), 500):
        rows = connection.execute(_VERSIONS, {"tables": codes[start : start + 500]})
        found.update((code, version) for code, version in rows)
    return found


def load(connection: Connection, code: str) -> Table | None:
    """Loads a table, or None. Call it inside a snapshot, so that the state and the moves belong together."""
    row = connection.execute(_STATE, {"table": code}).first()
    if row is None:
        return None
    try:
        state = TableState.from_json(row.state)
    except ValueError:
        raise DamagedError("its seats and settings can't be read") from None
    current = None if state.in_lobby else load_table_game(connection, code, state.game_number)
    if current and (current.game.players, current.game.sides) != (len(state.seats), state.sides):
        raise DamagedError("its seats don't match its game")
    if current and current.game.ply < (state.stored_plies or 0):
        raise DamagedError(f"game {state.game_number} has lost a move")
    state.stored_plies = None
    mentioned = state.mentioned | (current.header.mentioned if current else set())
    return Table(code, row.version, state, current, people(connection, mentioned))


def people(connection: Connection, ids: Collection[str]) -> dict[str, Person]:
    """Loads these players, by id. Those who have been forgotten are left out."""
    return {row.id: Person(*row) for row in connection.execute(_PEOPLE, {"ids": list(ids)})}


def load_game(connection: Connection, code: str, number: int) -> tuple[TableGame, dict[str, Person]]:
    """One of a table's games, and those who played it."""
    played = load_table_game(connection, code, number)
    return played, people(connection, played.header.mentioned)


def load_table_game(connection: Connection, code: str, number: int) -> TableGame:
    game = {"table": code, "game": number}
    deal, result = connection.execute(_GAME, game).first() or (None, None)
    log = connection.execute(_LOG, game).all()
    try:
        played = TableGame.replay(
            GameHeader.model_validate_json(deal or ""),
            [LoggedMove(row.move, row.request, row.mover) for row in log],
        )
    except (ValueError, TypeError, LookupError):
        # The error's own text could name a hidden card, or quote the seed.
        raise DamagedError(f"game {number} can't be replayed") from None
    plies = played.game.ply
    with suppress(ValueError):  # A running game has no result, and a damaged one costs no game.
        plies = Result.model_validate_json(result or "").plies
    if [row.ply for row in log] != list(range(played.first_logged_ply, plies)):
        raise DamagedError(f"game {number} has lost a move")
    return played


def insert(connection: Connection, table: Table, most_tables: int, now: float) -> bool:
    """Stores a new table. Returns False if the database already holds `most_tables`."""
    counted = (
        status.update().where(status.c.table_count < most_tables).values(table_count=status.c.table_count + 1)
    )
    if not connection.execute(counted).rowcount:
        return False
    row = {
        "code": table.code,
        "version": table.version,
        "state": table.state.to_json(),
        "changed_at": now,
    }
    connection.execute(tables.insert(), row)
    return True


class ChangedRow(NamedTuple):
    version: int
    state: str
    due_at: float | None
    changed_at: float
    to_move: str | None
    table: str
    was: int


def changed_row(change: Change, due_at: float | None) -> ChangedRow:
    before, after = change.before, change.after
    state = TableState(**vars(after.state))
    state.stored_plies = after.current.game.ply if after.current else None
    return ChangedRow(
        after.version,
        state.to_json(),
        due_at,
        change.wall_time,
        after.player_to_move,
        before.code,
        before.version,
    )


def update(connection: Connection, change: Change, due_at: float | None) -> None:
    """Write the table's own row. The version check, and the key on a move's ply, settle every race."""
    statement = _UPDATE_AND_NOTIFY if connection.dialect.name == "postgresql" else _UPDATE
    if not connection.execute(statement, changed_row(change, due_at)._asdict()).rowcount:
        raise OutdatedError


def update_games(connection: Connection, change: Change) -> None:
    before, after = change.before, change.after
    code, number = after.code, after.state.game_number
    for event in change.events:
        match event:
            case Moved(ply, logged):
                connection.execute(
                    _INSERT_MOVES, {"code": code, "game": number, "ply": ply, **logged._asdict()}
                )
            case TookBack(ply):
                connection.execute(moves.delete().filter_by(code=code, game=number).where(moves.c.ply >= ply))
            case Dealt():
                deal = after.started().header.model_dump_json()
                connection.execute(games.insert(), {"code": code, "number": number, "deal": deal})
            case GameEnded(ended, played):
                row = {
                    "deal": played.header.model_dump_json(),
                    "result": played.result(change.wall_time).model_dump_json(),
                }
                connection.execute(games.update().filter_by(code=code, number=ended), row)
    is_same_game = before.state.game_number == number
    if (
        is_same_game
        and before.current
        and after.current
        and before.current.header is not after.current.header
    ):
        deal = after.current.header.model_dump_json()
        connection.execute(games.update().filter_by(code=code, number=number), {"deal": deal})


def outdate(connection: Connection, which: ColumnElement[bool]) -> None:
    """Make every process read these tables again, since something that they show has changed elsewhere."""
    raised = tables.update().where(which).values(version=tables.c.version + 1)
    connection.execute(raised.returning(_NOTIFY) if connection.dialect.name == "postgresql" else raised)


def delete(connection: Connection, table: Table) -> None:
    if not delete_where(connection, (tables.c.code == table.code) & (tables.c.version == table.version)):
        raise OutdatedError


def latest_tables(connection: Connection, skip: int, limit: int) -> list[Row[str, str, float, str | None]]:
    """Lists the tables last changed: each one's code, state, time of change, and its last game's result."""
    latest = select(tables).order_by(tables.c.changed_at.desc()).offset(skip).limit(limit).subquery()
    last = (
        select(games.c.result).where(games.c.code == latest.c.code).order_by(games.c.number.desc()).limit(1)
    )
    rows = select(latest.c.code, latest.c.state, latest.c.changed_at, last.scalar_subquery())
    return list(connection.execute(rows.order_by(latest.c.changed_at.desc())))


def overdue(connection: Connection, before: float, batch: int) -> list[str]:
    return list(connection.execute(_OVERDUE, {"before": before, "batch": batch}).scalars())


def set_due(connection: Connection, code: str, version: int | None, due_at: float | None) -> None:
    same = () if version is None else (tables.c.version == version,)
    connection.execute(tables.update().where(tables.c.code == code, *same), {"due_at": due_at})


def probe(connection: Connection) -> None:
    """Test that writes work, with as much data as a move, since a nearly full disk may take a few bytes."""
    connection.execute(status.update(), {"probe": secrets.token_hex(8000)})


def delete_where(connection: Connection, condition: ColumnElement[bool]) -> list[str]:
    codes = list(connection.execute(tables.delete().where(condition).returning(tables.c.code)).scalars())
    if codes:
        noted = upsert(connection, deleted_tables).on_conflict_do_nothing()
        connection.execute(noted, [{"code": code} for code in codes])
        connection.execute(status.update().values(table_count=status.c.table_count - len(codes)))
        _delete_guests(connection, codes)
    if connection.dialect.name == "postgresql":
        for code in codes:
            connection.execute(select(func.pg_notify(CHANNEL, f"{code} {DELETED}")))
    return codes


def _delete_guests(connection: Connection, codes: list[str]) -> None:
    """Deletes these tables' tokens and guests. Only the name stays of a guest who is in a player's totals."""
    is_theirs = players.c.home.in_(codes)
    is_token = devices.c.only_at.in_(codes) | devices.c.player.in_(select(players.c.id).where(is_theirs))
    connection.execute(devices.delete().where(is_token))
    connection.execute(totals.delete().where(totals.c.player.in_(select(players.c.id).where(is_theirs))))
    is_counted = select(totals).where(totals.c.opponent == "player:" + players.c.id).exists()
    connection.execute(players.delete().where(is_theirs, ~is_counted))
