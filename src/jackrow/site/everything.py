"""One file with all that a browser holds, and bringing it back without losing what is already there.

The file is the database itself, with one more table for what the page keeps. So a server can restore it too.
"""

import json
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from itertools import chain
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple, TypedDict

from sqlalchemy import Connection, Table, Text, func, select
from sqlalchemy.exc import DBAPIError

from jackrow.players import keys, totals
from jackrow.store import schema, table_time
from jackrow.store.backups.rescue import rescue_into
from jackrow.store.engines import make_engine
from jackrow.store.errors import DatabaseRefusedError, LaterVersionError
from jackrow.store.files import url_of
from jackrow.store.schema import games, moves, players, status, tables, upsert
from jackrow.tables.outages import Grace
from jackrow.tables.refusals import Refusal
from jackrow.tables.state import GameHeader
from jackrow.tables.table_game import Result
from jackrow.tables.tokens import codes_for

_OF_A_TABLE = (games, moves, schema.player_games, schema.reviews, schema.scores, schema.questions)
_WHOSE_TOTALS = ("player", "opponent")


class Saved(NamedTuple):
    database: Connection
    page_storage: dict[str, Any]
    is_damaged: bool


class Account(TypedDict):
    games: int
    """How many games are new here, or have come further."""
    player: str | None
    """Whose games the file's own browser showed, or else its first player."""
    page_storage: dict[str, Any]
    is_damaged: bool


def pack(connection: Connection, page_storage: dict[str, str]) -> bytes:
    with closing(sqlite3.connect(":memory:")) as copy:
        connection.connection.backup(copy)
        copy.execute("CREATE TABLE page_storage (key TEXT PRIMARY KEY, value TEXT NOT NULL)")
        copy.executemany("INSERT INTO page_storage VALUES (?, ?)", page_storage.items())
        copy.commit()
        return copy.serialize()


@contextmanager
def unpacked(content: bytes) -> Iterator[Saved]:
    """Opens a saved file, and yields all that is sound in it, in today's schema."""
    with TemporaryDirectory() as folder:
        file, sound = Path(folder, "saved.db"), Path(folder, "sound.db")
        # A server's own file says that it has a write-ahead log, which SQLite can't open in a browser.
        file.write_bytes(content[:18] + b"\1\1" + content[20:])
        try:
            findings = rescue_into(file, sound)
        except (DatabaseRefusedError, DBAPIError, sqlite3.Error) as error:
            if _is_cut_short(content):
                raise Refusal("cut_short") from None
            is_later = isinstance(error, LaterVersionError)
            raise Refusal("later_file" if is_later else "not_everything") from None
        page_storage = {}
        # A server's backup has none.
        with closing(sqlite3.connect(file)) as source, suppress(sqlite3.Error, ValueError, TypeError):
            page_storage = {
                key: json.loads(value) for key, value in source.execute("SELECT * FROM page_storage")
            }
        engine = make_engine(url_of(sound), 1)
        try:
            with engine.connect() as database:
                yield Saved(database, page_storage, bool(findings.damage))
        finally:
            engine.dispose()


def _is_cut_short(content: bytes) -> bool:
    """Whether a SQLite file is shorter than the page size and page count in its header say."""
    promised = int.from_bytes(content[16:18]) * int.from_bytes(content[28:32])
    return content.startswith(b"SQLite format 3") and len(content) < promised


def bring_back(here: Connection, saved: Saved, me: str, now: float, wall_time: float) -> Account:
    """Add the file's players and tables. Doing it twice changes nothing. `me` is whose games are shown."""
    there, page_storage, brought = saved.database, saved.page_storage, 0
    regulars, prefs = keys.regulars(there), page_storage.get("prefs")
    shown = prefs.get("player") if isinstance(prefs, dict) else None
    player = shown if shown in regulars else next(reversed(regulars), None)
    if player and _is_one_person(here, me, there, player):
        _change_id(there, player, me)
        player, page_storage = me, json.loads(json.dumps(page_storage).replace(player, me))
    for row in _rows(there, players):
        added = upsert(here, players).values(row)
        named = {"name": row["name"], "named_at": row["named_at"]}
        is_newer = (players.c.name == "") | (players.c.named_at < row["named_at"]) & bool(row["name"])
        here.execute(added.on_conflict_do_update(index_elements=["id"], set_=named, where=is_newer))
    for row in _rows(there, schema.solved_puzzles):
        here.execute(upsert(here, schema.solved_puzzles).values(row).on_conflict_do_nothing())
    for code in there.execute(select(tables.c.code)).scalars().all():
        brought += _bring_table(here, there, code)
    for row in _rows(there, schema.totals):  # The file's also hold games whose tables were deleted.
        most = {name: func.max(schema.totals.c[name], row[name]) for name in row.keys() - _WHOSE_TOTALS}
        added = upsert(here, schema.totals).values(row)
        here.execute(added.on_conflict_do_update(index_elements=_WHOSE_TOTALS, set_=most))
    here.execute(
        status.update().values(table_count=select(func.count()).select_from(tables).scalar_subquery())
    )
    # No table may hold a time that is yet to be, and no turn here should run out because time has jumped.
    if (theirs := table_time.read(there, wall_time).table_time) > now:
        table_time.advance(here, theirs, wall_time, Grace.after(theirs - now, theirs), 0)
    return {
        "games": brought,
        "player": player,
        "page_storage": page_storage,
        "is_damaged": saved.is_damaged,
    }


def _is_one_person(here: Connection, me: str, there: Connection, player: str) -> bool:
    """Whether two players seem to be one person, who tried a new phone before opening their file."""
    ours, theirs = ({row["id"]: row["name"] for row in _rows(each, players)} for each in (here, there))
    have_not_met = me in ours and me not in theirs and player not in ours
    return have_not_met and len({ours[me].casefold(), theirs[player].casefold()} - {""}) < 2


def _change_id(there: Connection, old: str, new: str) -> None:
    """Replaces a player's id in all text. An id is random, so it occurs only where that player is meant."""
    there.exec_driver_sql("PRAGMA defer_foreign_keys = ON")
    for kind in (players, tables, schema.totals, schema.solved_puzzles, *_OF_A_TABLE):
        texts = [column for column in kind.c if isinstance(column.type, Text)]
        there.execute(kind.update().values({column: func.replace(column, old, new) for column in texts}))


def _bring_table(here: Connection, there: Connection, code: str) -> int:
    """Copies a table in, and counts the games that gained.

    One that was played on in both places is kept twice, so that neither game is lost.
    """
    theirs = _progress(there, code)
    for place in chain([code], codes_for(code)):
        version = here.execute(select(tables.c.version).filter_by(code=place)).scalar()
        ours = _progress(here, place)
        if version is not None and theirs <= ours:
            return 0
        if ours <= theirs:
            break
    _count_games(here, place, -1)
    here.execute(tables.delete().filter_by(code=place))
    for row in _rows(there, tables, code=code):
        here.execute(
            tables.insert(), {**row, "code": place, "version": max(row["version"], version or 0) + 1}
        )
    for kind in _OF_A_TABLE:
        if rows := _rows(there, kind, code=code):
            here.execute(kind.insert(), [{**row, "code": place} for row in rows])
    _count_games(here, place, 1)
    return len({game for game, *_ in theirs - ours})


def _progress(connection: Connection, code: str) -> set[tuple[object, ...]]:
    """The set of a table's deals, moves and endings, each as a tuple that starts with its game's number."""
    dealt = connection.execute(
        select(games.c.number, func.json_extract(games.c.deal, "$.seed")).filter_by(code=code)
    )
    ended = connection.execute(select(games.c.number).filter_by(code=code).where(games.c.result.is_not(None)))
    played = connection.execute(select(moves.c.game, moves.c.ply, moves.c.move).filter_by(code=code))
    return set(map(tuple, chain(dealt, ended, played)))


def _count_games(connection: Connection, code: str, times: int) -> None:
    for row in _rows(connection, games, code=code):
        if row["result"]:
            totals.count(
                connection,
                GameHeader.model_validate_json(row["deal"]),
                Result.model_validate_json(row["result"]),
                times,
            )


def _rows(connection: Connection, kind: Table, **which: str) -> list[dict[str, Any]]:
    return [dict(row) for row in connection.execute(select(kind).filter_by(**which)).mappings()]
