"""Moving the latest changes out of SQLite's `-wal` file, so that the database's own file is whole."""

import sqlite3
from contextlib import suppress
from pathlib import Path

from jackrow.store.engines import PATIENCE


class Checkpointer:
    """Folds the log into the file, at a moment when no connection can write.

    Up to SQLite 3.51.2, a checkpoint that starts just as another connection commits can lose pages:
    https://sqlite.org/wal.html#walresetbug. Two servers can share a file, so SQLite's automatic
    checkpoints are turned off, and ours are made while a second connection holds the write lock.
    """

    def __init__(self, file: Path) -> None:
        # They stay open: a new connection could fold the old log into a file that has replaced ours.
        self._guard, self._worker = (
            sqlite3.connect(file, PATIENCE, check_same_thread=False) for _ in range(2)
        )

    def checkpoint(self) -> None:
        with suppress(sqlite3.Error):  # The store reports a database that is locked, full or damaged.
            self._worker.executescript("PRAGMA synchronous = FULL; PRAGMA checkpoint_fullfsync = ON")
            self._guard.execute("BEGIN IMMEDIATE")
            try:
                self._worker.execute("PRAGMA wal_checkpoint(PASSIVE)").fetchall()
            finally:
                self._guard.rollback()

    def close(self) -> None:
        self._guard.close()
        self._worker.close()
