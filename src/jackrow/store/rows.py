"""Tables to rows and back. Each function runs inside its caller's transaction."""

import secrets
from contextlib import suppress

from sqlalchemy import (
    ColumnElement,
    Connection,
    Row,
    Text,
    bindparam,
    cast,
    func,
    select,
    text,
)

from jackrow.store import history, push
from jackrow.store.errors import DamagedError, OutdatedError
from jackrow.store.schema import deleted_tables, games, moves, status, tables
from jackrow.tables.alerts import alerts
from jackrow.tables.history import Result, entries, player_to_move, result_of
from jackrow.tables.state import Deal, TableState
from jackrow.tables.table import LoggedMove, Round, Table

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
_UPDATE_AND_NOTIFY = _UPDATE.returning(
    func.pg_notify(CHANNEL, tables.c.code + " " + cast(tables.c.version, Text))
)
_INSERT_MOVES = moves.insert()
_MOVE_AT_ONCE = text(f"""
    WITH updated AS (
        UPDATE tables SET version = :version, state = :state, due_at = :due_at, changed_at = :changed_at,
            to_move = :to_move
        WHERE code = :table AND version = :was RETURNING code, pg_notify('{CHANNEL}', code || ' ' || version)
    )
    INSERT INTO moves (code, game, ply, move, request, mover)
    SELECT code, :game, :ply, :move, :request, :mover FROM updated
""")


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
    """The caller gives it a snapshot, so that the state and the moves belong together."""
    row = connection.execute(_STATE, {"table": code}).first()
    if row is None:
        return None
    try:
        state = TableState.model_validate_json(row.state)
    except ValueError:
        raise DamagedError("its seats and settings can't be read") from None
    current = None if state.in_lobby else load_round(connection, code, state.game_number)
    if current and (current.game.players, current.game.sides) != (len(state.seats), state.sides):
        raise DamagedError("its seats don't match its game")
    if current and current.game.ply < (state.stored_plies or 0):
        raise DamagedError(f"game {state.game_number} has lost a move")
    state.stored_plies = None
    return Table(code, row.version, state, current)


def load_round(connection: Connection, code: str, number: int) -> Round:
    game = {"table": code, "game": number}
    deal, result = connection.execute(_GAME, game).first() or (None, None)
    log = connection.execute(_LOG, game).all()
    try:
        played = Round.replay(
            Deal.model_validate_json(deal or ""),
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
    """False if the database already holds `most_tables`."""
    counted = (
        status.update().where(status.c.table_count < most_tables).values(table_count=status.c.table_count + 1)
    )
    if not connection.execute(counted).rowcount:
        return False
    row = {
        "code": table.code,
        "version": table.version,
        "state": table.state.model_dump_json(),
        "changed_at": now,
    }
    connection.execute(tables.insert(), row)
    history.follow(connection, None, table, None, now)
    return True


def update(connection: Connection, before: Table, after: Table, due_at: float | None, now: float) -> None:
    """Write the difference. The version check, and the key on a move's ply, settle every race."""
    statement = _UPDATE_AND_NOTIFY if connection.dialect.name == "postgresql" else _UPDATE
    if not connection.execute(statement, _change(before, after, due_at, now)).rowcount:
        raise OutdatedError
    if before.phase == "playing" and after.round is None:
        called_off = before.copy().started()
        called_off.amend(stopped=True, conceded_sides=())
        _store_game(connection, before.code, before.state.game_number, before.round, called_off, now)
    result = None
    if after.round:
        number = after.state.game_number
        earlier = before.round if before.state.game_number == number else None
        result = _store_game(connection, after.code, number, earlier, after.round, now)
    history.follow(connection, before, after, result, now)
    push.queue(connection, before, after, now)


def _store_game(
    connection: Connection, code: str, number: int, earlier: Round | None, current: Round, now: float
) -> Result | None:
    """Gives the game's result, if it is over."""
    this_game, changes = {"code": code, "number": number}, {}
    if earlier is None or earlier.deal != current.deal:
        changes["deal"] = current.deal.model_dump_json()
    if earlier and earlier.is_over:
        text = connection.execute(select(games.c.result).filter_by(**this_game)).scalar()
        result = Result.model_validate_json(text) if text else None
    elif result := result_of(current, now):
        changes["result"] = result.model_dump_json()
    if earlier is None:
        connection.execute(games.insert(), this_game | changes)
    elif changes:
        connection.execute(games.update().filter_by(**this_game), changes)
    stored = len(earlier.log) if earlier else 0
    if stored > len(current.log):
        connection.execute(
            moves.delete().filter_by(code=code, game=number).where(moves.c.ply >= current.game.ply)
        )
    for ply, logged in enumerate(current.log[stored:], current.first_logged_ply + stored):
        connection.execute(_INSERT_MOVES, {"code": code, "game": number, "ply": ply, **logged._asdict()})
    return result


def is_one_move(before: Table, after: Table) -> bool:
    earlier, current = before.round, after.round
    if earlier is None or current is None or before.state.game_number != after.state.game_number:
        return False
    is_next = earlier.deal == current.deal and len(current.log) == len(earlier.log) + 1
    return is_next and not current.is_over and entries(before) == entries(after) and not alerts(before, after)


def add_move(connection: Connection, before: Table, after: Table, due_at: float | None, now: float) -> None:
    """`update` for a change that `is_one_move`, as a single statement. For PostgreSQL only."""
    current = after.started()
    move = {"game": after.state.game_number, "ply": current.game.ply - 1, **current.log[-1]._asdict()}
    if not connection.execute(_MOVE_AT_ONCE, _change(before, after, due_at, now) | move).rowcount:
        raise OutdatedError


def delete(connection: Connection, table: Table) -> None:
    if not delete_where(connection, (tables.c.code == table.code) & (tables.c.version == table.version)):
        raise OutdatedError


def latest_tables(connection: Connection, skip: int, limit: int) -> list[Row[str, str, float, str | None]]:
    """Each one's code, state, time of change, and the result of its last game."""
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
    """Write as much as a move does, since a nearly full disk may still take a few bytes."""
    connection.execute(status.update(), {"probe": secrets.token_hex(8000)})


def _change(before: Table, after: Table, due_at: float | None, now: float) -> dict[str, object]:
    state = after.state.model_copy(update={"stored_plies": after.round and after.round.game.ply})
    return {
        "table": before.code,
        "was": before.version,
        "version": after.version,
        "state": state.model_dump_json(),
        "due_at": due_at,
        "changed_at": now,
        "to_move": player_to_move(after),
    }


def delete_where(connection: Connection, condition: ColumnElement[bool]) -> list[str]:
    codes = list(connection.execute(tables.delete().where(condition).returning(tables.c.code)).scalars())
    if codes:
        noted = history.upsert(connection, deleted_tables).on_conflict_do_nothing()
        connection.execute(noted, [{"code": code} for code in codes])
        connection.execute(status.update().values(table_count=status.c.table_count - len(codes)))
    if connection.dialect.name == "postgresql":
        for code in codes:
            connection.execute(select(func.pg_notify(CHANNEL, f"{code} {DELETED}")))
    return codes
