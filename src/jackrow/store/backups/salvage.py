"""Copying every row that can still be read out of a SQLite file."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, suppress
from itertools import chain
from pathlib import Path
from typing import Any, NamedTuple

from jackrow.store.copying import open_untouched
from jackrow.store.engines import PATIENCE, is_corruption
from jackrow.store.errors import DatabaseRefusedError
from jackrow.store.files import url_of
from jackrow.store.schema import VERSION_TABLE
from jackrow.store.upgrade import known_revision, migrate, revisions

_QUICK_BYTES = 50_000_000
_MOST_MISSES = 50_000
"""How many row numbers in succession may fail to be read, until the rest of a table is taken as lost."""


class Salvaged(NamedTuple):
    complaint: str | None
    """SQLite's first complaint about its pages and indexes."""
    incomplete: list[str]
    """The SQL tables that have lost rows."""
    codes: set[str]
    """The code of every table that there is a trace of."""
    games: set[tuple[str, int]]
    """Every game that there is a trace of, by code and number."""


def salvage(file: Path, target: Path) -> Salvaged:
    """Copy every readable row to the target, which gets the file's own version of the schema.

    Rows may be left in it that have no parent.
    Its folder must be a scratch one, since copies of the file may be left there.
    """
    with closing(open_untouched(file, target.parent)) as source:
        source.execute("PRAGMA writable_schema = ON")  # Or a file that is cut short is refused whole.
        source.execute("PRAGMA query_only = ON")
        source.execute("BEGIN")
        _make_schema(source, file, target)
        with closing(sqlite3.connect(target)) as copy, copy:
            names = _table_names(copy)
            names.sort(key=lambda name: name == "moves")  # They may have to be looked up by their games.
            names.remove(VERSION_TABLE)
            incomplete = [name for name in names if not _copy(source, copy, name)]
            games = {
                *_until_damage(source, "SELECT code, number FROM games"),
                *copy.execute("SELECT DISTINCT code, game FROM moves"),
            }
        codes = {code for code, *_ in (*games, *_until_damage(source, "SELECT code FROM tables"))}
        codes = {code for code in codes if isinstance(code, str) and code.isalnum()}  # Others are debris.
        return Salvaged(_complaint(source), incomplete, codes, games)


def quick_check(file: Path) -> str | None:
    """SQLite's complaint, if it has one at once. A large file is left to the check that a backup makes."""
    with suppress(OSError, sqlite3.Error):
        if file.stat().st_size <= _QUICK_BYTES:
            with closing(sqlite3.connect(file, timeout=PATIENCE)) as source:
                return _complaint(source, "quick_check")
    return None


def _table_names(database: sqlite3.Connection) -> list[str]:
    query = "SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT GLOB 'sqlite_*'"
    return [name for (name,) in database.execute(query)]


def _make_schema(source: sqlite3.Connection, file: Path, target: Path) -> None:
    """Give the target the file's schema. If its version is unreadable, take the first with all its tables."""
    if not (names := set(_table_names(source))):
        raise DatabaseRefusedError(f"{file} holds no games")
    try:
        found = VERSION_TABLE in names and source.execute(f"SELECT * FROM {VERSION_TABLE}").fetchone()
    except sqlite3.Error as error:
        if not is_corruption(error):
            raise
        possible = revisions()
    else:
        possible = [known_revision(found[0] if found else None, str(file))]
    for revision in possible:
        migrate(url_of(target), revision)
        with closing(sqlite3.connect(target)) as copy:
            if names.issubset(_table_names(copy)):
                return


def _complaint(source: sqlite3.Connection, check: str = "integrity_check") -> str | None:
    try:
        verdict: str = source.execute(f"PRAGMA {check}(1)").fetchone()[0]
    except sqlite3.Error as error:
        if not is_corruption(error):
            raise
        return str(error)
    return None if verdict == "ok" else verdict.splitlines()[-1]


def _copy(source: sqlite3.Connection, copy: sqlite3.Connection, name: str) -> bool:
    """Copy one SQL table, and return whether every row could be read."""
    columns = [f'"{column[1]}"' for column in copy.execute(f'PRAGMA table_info("{name}")')]
    present = {f'"{column[1]}"' for column in source.execute(f'PRAGMA table_info("{name}")')}
    if not present.issuperset(columns):
        return False
    select = f'SELECT {", ".join(columns)} FROM "{name}"'
    # The migrations have put a row in `status`, which is to give way.
    verb = "REPLACE" if name == "status" else "IGNORE"
    insert = f'INSERT OR {verb} INTO "{name}" VALUES ({", ".join("?" * len(columns))})'
    try:
        copy.executemany(insert, source.execute(select))
    except sqlite3.Error as error:
        if not is_corruption(error):
            raise
        if name == "moves":
            copy.executemany(insert, _by_game(source, copy, select))
            return False
        # A zeroed row misleads a search, but not a scan.
        copy.executemany(insert, chain(_until_damage(source, select), _by_rowid(source, select)))
        count = f'SELECT count(*) FROM "{name}"'  # The source counts in an index.
        return list(_until_damage(source, count)) == copy.execute(count).fetchall()
    return True


def _by_rowid(source: sqlite3.Connection, select: str) -> Iterator[tuple[Any, ...]]:
    """Yield the rows by searching for each: a scan stops at a damaged page, but a search goes round it."""
    search = select.replace("SELECT", "SELECT rowid,", 1) + " WHERE rowid >= ? ORDER BY rowid LIMIT 1"
    rowid, misses = 0, 0
    while misses < _MOST_MISSES:
        try:
            found = source.execute(search, [rowid]).fetchone()
        except sqlite3.DatabaseError:
            rowid, misses = rowid + 1, misses + 1
            continue
        if found is None:
            return
        yield found[1:]
        rowid, misses = max(found[0], rowid) + 1, 0


def _by_game(source: sqlite3.Connection, copy: sqlite3.Connection, select: str) -> Iterator[tuple[Any, ...]]:
    """Yield the moves game by game.

    A game with unreadable moves is dropped: cut short, it would replay well, and be wrong.
    """
    for game in copy.execute("SELECT code, number FROM games").fetchall():
        try:
            yield from source.execute(f"{select} WHERE code = ? AND game = ?", game).fetchall()
        except sqlite3.DatabaseError:
            copy.execute("DELETE FROM games WHERE code = ? AND number = ?", game)


def _until_damage(source: sqlite3.Connection, query: str) -> Iterator[tuple[Any, ...]]:
    with suppress(sqlite3.DatabaseError):
        yield from source.execute(query)
