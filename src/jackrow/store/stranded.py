"""Reading the pages of a SQLite file that a lost page led to: https://www.sqlite.org/fileformat.html

A SQL table is a tree of pages, so one lost near its top strands whole branches that are sound. In a copy of
the file, each such branch is grafted in place of the table's top page, and SQLite reads it as the table.
"""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, suppress
from functools import cached_property
from pathlib import Path

from jackrow.store.copying import copy_pages
from jackrow.store.engines import is_corruption

_INTERIOR, _LEAF = (2, 5), (10, 13)
"""A tree page's first byte."""
_FILE_HEADER = 100
_TYPES = {"TEXT": str, "INTEGER": int, "BOOLEAN": int, "DOUBLE": float, "BLOB": bytes}


class Stranded:
    def __init__(self, source: sqlite3.Connection, copy: Path) -> None:
        """The copy is made when it is first needed, and is the caller's to remove."""
        self._source, self._copy = source, copy
        self._page_size: int = source.execute("PRAGMA page_size").fetchone()[0]

    def branches(self, name: str) -> Iterator[sqlite3.Connection]:
        """For each branch of this SQL table, a database in which it is the whole table."""
        (root,) = self._source.execute("SELECT rootpage FROM sqlite_master WHERE name = ?", [name]).fetchone()
        try:
            if not self._tops:
                return
            with closing(sqlite3.connect(self._copy)) as copy:
                copy.execute(f'ALTER TABLE "{name}" ADD COLUMN spare')  # It shows up another's wider rows.
        except sqlite3.Error as error:
            if not is_corruption(error):
                raise
            return
        for top in self._tops:
            with self._copy.open("r+b") as file:
                file.seek((root - 1) * self._page_size)
                file.write(self._page(top))
            with closing(sqlite3.connect(self._copy)) as branch:
                if _rows_fit(branch, name):
                    yield branch

    @cached_property
    def _tops(self) -> list[int]:
        """The tree pages that nothing leads to."""
        copy_pages(self._source, self._copy)
        if (free := self._free_pages()) is None:
            return []
        in_trees = set()
        led_to = {1, *(root for (root,) in self._source.execute("SELECT rootpage FROM sqlite_master"))}
        for number in set(range(1, self._copy.stat().st_size // self._page_size + 1)) - free:
            page, start = self._page(number), _FILE_HEADER if number == 1 else 0
            if page[start] in _INTERIOR + _LEAF:
                in_trees.add(number)
            if page[start] in _INTERIOR:
                cells = (
                    _number(page, start + 12 + 2 * each, 2) for each in range(_number(page, start + 3, 2))
                )
                led_to.update(_number(page, place) for place in (start + 8, *cells))
        return sorted(in_trees - led_to)

    def _free_pages(self) -> set[int] | None:
        """They hold deleted and outdated rows. None if their list is damaged too."""
        header, free = self._page(1), set[int]()
        trunk = _number(header, 32)
        while trunk and trunk not in free:
            page = self._page(trunk)
            leaves = range(min(_number(page, 4), self._page_size // 4))
            free.update([trunk], (_number(page, 8 + 4 * leaf) for leaf in leaves))
            trunk = _number(page, 0)
        return free if len(free) == _number(header, 36) else None

    def _page(self, number: int) -> bytes:
        with self._copy.open("rb") as file:
            file.seek((number - 1) * self._page_size)
            return file.read(self._page_size)


def _number(page: bytes, place: int, size: int = 4) -> int:
    return int.from_bytes(page[place : place + size])


def _rows_fit(branch: sqlite3.Connection, name: str) -> bool:
    """A page doesn't say whose it is, so the number and the types of its rows' values must."""
    rows: list[tuple[object, ...]] = []
    with suppress(sqlite3.DatabaseError):
        rows += branch.execute(f'SELECT * FROM "{name}" LIMIT 100')
    columns = branch.execute('SELECT type, "notnull" FROM pragma_table_info(?)', [name]).fetchall()
    fits = [
        all(
            not is_required if value is None else type(value) is _TYPES.get(kind)
            for value, (kind, is_required) in zip(row, columns, strict=True)
        )
        for row in rows
        if any(row)  # A row on a zeroed part of a page is all NULL, and the row beside it may be garbled.
    ]
    return sum(fits) > len(fits) / 2
