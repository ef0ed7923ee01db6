"""Noticing that a SQLite file was deleted or replaced. SQLite would go on writing to it."""

import logging
import sqlite3
import threading
from contextlib import suppress
from datetime import datetime
from pathlib import Path

from jackrow.store.copying import copy_open_sqlite
from jackrow.store.errors import DatabaseGoneError

log = logging.getLogger(__name__)


class FileWatch:
    def __init__(self, file: Path) -> None:
        self._file = file
        self._inodes: dict[Path, int] = {}
        self._saving = threading.Lock()

    def is_in_place(self) -> bool:
        try:
            return all(path.stat().st_ino == inode for path, inode in self._inodes.items())
        except OSError:
            return False

    def require_in_place(self, connection: sqlite3.Connection) -> None:
        """Call it with a connection that has been used, since that is what keeps the log file in being."""
        if not self._inodes:
            file, inodes = self._file.resolve(), {}
            for path in (self._file, file.with_name(f"{file.name}-wal")):
                with suppress(OSError):
                    inodes[path] = path.stat().st_ino
            self._inodes = inodes
        if not self.is_in_place():
            if self._saving.acquire(blocking=False):
                self._save(connection)
            raise DatabaseGoneError

    def _save(self, connection: sqlite3.Connection) -> None:
        """The open connection is the last way to the games."""
        copy = self._file.with_name(f"{self._file.stem}-saved-{datetime.now():%Y%m%d-%H%M%S}.db")
        try:
            connection.rollback()
            copy.parent.mkdir(parents=True, exist_ok=True)
            copy_open_sqlite(connection, copy)
            outcome = f"The games are saved in {copy}: stop the server, and start it with that file as --db."
        except (OSError, sqlite3.Error) as error:
            outcome = f"No copy could be saved ({error}): put it back, or restore a backup."
        log.error("%s or its -wal file was deleted or replaced, so no move is taken. %s", self._file, outcome)
