"""The games played so far, kept so that a run can stop at any moment and go on later.

SQLite makes each batch whole or absent, and its lock keeps a second run out.
"""

import json
import sqlite3
from collections import Counter
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from jackrow.arena.results.tally import Forfeit, Tally
from jackrow.records import parse_view, view_to_json

FILE = "results.db"
_VERSION = 1
_SCHEMA = "CREATE TABLE IF NOT EXISTS facts (kind TEXT, name TEXT, value TEXT, PRIMARY KEY (kind, name))"
_COUNTS = ("games", "turns", "stopped", "seconds")
_BY_BOT = ("wins", "moves", "forfeits", "_thinking", "_slowest", "_megabytes", "_earned", "_earned_squares")
_COUNTERS = ("_deals", "_causes")
"""A tally's fields, as version 1 spells them."""


def seed_in(folder: Path) -> int | None:
    if not (folder / FILE).is_file():
        return None
    with closing(Checkpoint(folder)) as checkpoint:
        seed = checkpoint.get("setting", "seed")
    return None if seed is None else int(seed, 16)


class Checkpoint:
    """Values in JSON, by kind and name: a `setting`, a bot's `label` or digest, or a `match` by its bots."""

    def __init__(self, folder: Path) -> None:
        self._path = folder / FILE
        with self._explained():
            self._database = sqlite3.connect(self._path, timeout=0)
        try:
            with self._explained():
                for statement in ("locking_mode = EXCLUSIVE", "journal_mode = WAL", "synchronous = NORMAL"):
                    self._database.execute(f"PRAGMA {statement}")
                self._database.execute(_SCHEMA)
            if self.settle("setting", "version", _VERSION) != _VERSION:
                raise ValueError(f"{self._path} was written by a later jackrow; upgrade to go on with it")
        except BaseException:
            self.close()
            raise

    def get(self, kind: str, name: object) -> Any:
        query = "SELECT value FROM facts WHERE kind = ? AND name = ?"
        with self._explained():
            row = self._database.execute(query, (kind, json.dumps(name))).fetchone()
        return row and json.loads(row[0])

    def all(self, kind: str) -> dict[Any, Any]:
        with self._explained():
            rows = self._database.execute("SELECT name, value FROM facts WHERE kind = ?", (kind,)).fetchall()
        names = [json.loads(name) for name, _ in rows]
        keys = (tuple(name) if isinstance(name, list) else name for name in names)
        return dict(zip(keys, (json.loads(value) for _, value in rows), strict=True))

    def delete(self, kind: str, name: object) -> None:
        with self._explained(), self._database:
            self._database.execute("DELETE FROM facts WHERE kind = ? AND name = ?", (kind, json.dumps(name)))

    def put(self, kind: str, name: object, value: object) -> None:
        row = (kind, json.dumps(name), json.dumps(value))
        with self._explained(), self._database:
            self._database.execute("INSERT OR REPLACE INTO facts VALUES (?, ?, ?)", row)

    def settle(self, kind: str, name: object, value: object) -> Any:
        """Stores a value unless there is one already, and returns the one that is stored."""
        if self.get(kind, name) is None:
            self.put(kind, name, value)
        return self.get(kind, name)

    def add(self, bots: tuple[str, ...], games: range, tally: Tally) -> None:
        """Notes these games as played. `tally` is the whole match's, now that they are in it."""
        played: list[list[int]] = []
        for start, stop in sorted([*self._played(bots), [games.start, games.stop]]):
            played.append([played.pop()[0] if played and played[-1][1] == start else start, stop])
        stored = {name: getattr(tally, name.lstrip("_")) for name in _COUNTS + _BY_BOT}
        stored |= {name: list(getattr(tally, name.lstrip("_")).items()) for name in _COUNTERS}
        forfeits = [{**vars(each), "view": view_to_json(each.view)} for each in tally.first_forfeits]
        self.put("match", bots, {**stored, "played": played, "first_forfeits": forfeits})

    def tally(self, bots: tuple[str, ...]) -> Tally | None:
        if (stored := self.get("match", bots)) is None:
            return None
        values: dict[str, Any] = {name: stored[name] for name in _COUNTS}
        values |= {name: tuple(stored.get(name, ())) for name in _BY_BOT}
        values |= {name: Counter({tuple(key): count for key, count in stored[name]}) for name in _COUNTERS}
        forfeits = (Forfeit(**each | {"view": parse_view(each["view"])}) for each in stored["first_forfeits"])
        return Tally(
            **{name.lstrip("_"): value for name, value in values.items()}, first_forfeits=tuple(forfeits)
        )

    def unplayed(self, bots: tuple[str, ...], games: range) -> list[range]:
        edges = [games.start, *(edge for pair in self._played(bots) for edge in pair), games.stop]
        gaps = zip(edges[::2], edges[1::2], strict=True)
        return [gap for start, stop in gaps if (gap := range(max(start, games.start), min(stop, games.stop)))]

    def close(self) -> None:
        self._database.close()

    def _played(self, bots: tuple[str, ...]) -> list[list[int]]:
        stored = self.get("match", bots)
        return stored["played"] if stored else []

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.Error as error:
            if error.sqlite_errorname == "SQLITE_BUSY":
                raise ValueError(f"another run is writing to {self._path.parent}") from None
            raise ValueError(f"{self._path} can't be used: {error}") from None
