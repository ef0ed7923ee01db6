"""Which backups may go, and which hold the last copy of games that the database has lost."""

import sqlite3
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from contextlib import closing, contextmanager
from datetime import datetime
from pathlib import Path
from typing import Any, NamedTuple

from jackrow._scratch import scratch
from jackrow.store.copying import open_untouched

_LATEST = 3
_PERIODS = {"%Y %j": 5, "%G %V": 3, "%Y %m": 3}
"""How many days, weeks and months each keep their last backup."""


class Contents(NamedTuple):
    games: set[tuple[str, int]]
    """The games, by table code and number. The table itself counts as its game 0."""
    deleted: set[str]
    """The codes of tables that were deleted on purpose."""


def contents_of(file: Path) -> Contents:
    with _reading(file) as rows:
        games = {*rows("tables", "code, 0"), *rows("games", "code, number", "JOIN tables USING (code)")}
        return Contents(games, {code for (code,) in rows("deleted_tables", "code")})


def way_back(database: Path, backups: Iterable[Path]) -> Path | None:
    """If the database is missing or emptied, the first of the backups that holds games which it lost."""
    deleted: set[str] = set()
    if database.exists():
        with _reading(database) as rows:
            is_miscounted = rows("status", "1", "WHERE table_count > 0")
            if rows("tables", "1", "LIMIT 1") or (rows("players", "1", "LIMIT 1") and not is_miscounted):
                return None
        deleted = contents_of(database).deleted
    return last_with_games(backups, deleted)


def last_with_games(backups: Iterable[Path], deleted: Collection[str] = ()) -> Path | None:
    """The first of the backups that can be read and holds games, other than those of deleted tables."""
    for file in backups:
        if (held := _readable(file)) and any(code not in deleted for code, _ in held.games):
            return file
    return None


def spread_over_time(backups: Mapping[Path, datetime]) -> set[Path]:
    """Picks the backups to keep: the last few, and some older ones. They are given newest first."""
    kept = set(list(backups)[:_LATEST])
    for period, count in _PERIODS.items():
        last_of: dict[str, Path] = {}
        for file, made in backups.items():
            last_of.setdefault(format(made, period), file)
        kept.update(list(last_of.values())[:count])
    return kept


def prune(latest: Path, backups: Collection[Path], wanted: Collection[Path]) -> list[Path]:
    """Delete the backups that are not wanted, and give those that had to stay all the same.

    One stays if it has a game that no other has, and that was not deleted on purpose. List them newest first.
    """
    # A later one is another process's, and the two must not delete each other's.
    unwanted = [file for file in backups if file.name < latest.name and file not in wanted]
    if not unwanted or (contents := _readable(latest)) is None:
        return []
    safe, deleted = contents
    spared = []
    for file in [*(each for each in wanted if each != latest), *unwanted]:
        held = _readable(file)
        lost = {game for game in held.games - safe if game[0] not in deleted} if held else set()
        safe |= lost
        if file in unwanted:
            if held is None or lost:
                spared.append(file)
            else:
                file.unlink(missing_ok=True)
    return [file for file in spared if file.exists()]


def _readable(file: Path) -> Contents | None:
    try:
        return contents_of(file)
    except (sqlite3.Error, OSError):
        return None


@contextmanager
def _reading(file: Path) -> Iterator[Callable[..., list[Any]]]:
    """Gives a way to select from a file of any version: a SQL table that it lacks has no rows."""
    with scratch() as folder, closing(open_untouched(file, folder)) as database:
        names = {name for (name,) in database.execute("SELECT name FROM sqlite_master")}
        yield (
            lambda name, columns, rest="": (
                database.execute(f"SELECT {columns} FROM {name} {rest}").fetchall() if name in names else []
            )
        )
