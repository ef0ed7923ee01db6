"""Noticing that a SQLite file was deleted or replaced. SQLite would go on writing to it."""

import logging
import os
import sqlite3
import threading
from contextlib import suppress
from pathlib import Path

from jackrow._shell import suggest
from jackrow.store import files
from jackrow.store.copying import copy_pages, new_file, remove_secrets
from jackrow.store.errors import DatabaseGoneError

log = logging.getLogger(__name__)


class FileWatch:
    def __init__(self, file: Path) -> None:
        self._file = file
        self._inodes: dict[str, int] = {}
        self._saving = threading.Lock()

    def is_in_place(self) -> bool:
        try:
            # Each commit asks twice, and `Path.stat` takes twice as long.
            return all(os.stat(path).st_ino == inode for path, inode in self._inodes.items())  # noqa: PTH116
        except OSError:
            return False

    def require_in_place(self, connection: sqlite3.Connection) -> None:
        """Raises DatabaseGoneError if the file was deleted or replaced, after saving a copy the first time.

        Pass a connection that has been used, since that is what keeps the log file in being.
        """
        if not self._inodes:
            file, inodes = self._file.resolve(), {}
            for path in (self._file, file.with_name(f"{file.name}-wal")):
                with suppress(OSError):
                    inodes[str(path)] = path.stat().st_ino
            self._inodes = inodes
        if not self.is_in_place():
            if self._saving.acquire(blocking=False):
                self._save(connection)
            raise DatabaseGoneError

    def _save(self, connection: sqlite3.Connection) -> None:
        """Saves a backup through the open connection, which is the last way to the games."""
        folder = files.backups_folder(files.url_of(self._file))
        try:
            connection.rollback()
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            with new_file(copy := files.new_backup(folder, files.automatic_prefix(self._file))) as partial:
                copy_pages(connection, partial)
                remove_secrets(partial)
            command = suggest("restore", copy, "--db", f"sqlite:///{self._file}", "--replace")
            outcome = f"The games are saved in {copy}: stop the server, and run {command}"
        except (OSError, sqlite3.Error) as error:
            outcome = f"No copy could be saved ({error}): put it back, or restore a backup."
        log.error("%s or its -wal file was deleted or replaced, so no move is taken. %s", self._file, outcome)
