"""Copies that appear whole or not at all, and leave nothing behind: they hold the seeds of running games."""

import errno
import os
import shutil
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from jackrow._files import put_in_place
from jackrow._scratch import scratch
from jackrow.store.engines import PATIENCE


@contextmanager
def new_file(target: Path, replace: bool = False) -> Iterator[Path]:
    """Yields a private path to write to, which is published as the target if the block ends well."""
    with scratch(target.parent) as folder:
        yield (partial := folder / "copy.db")
        publish(partial, target, replace)


def publish(partial: Path, target: Path, replace: bool = False) -> None:
    """Put a finished file on disk under the target's name, on the same disk."""
    partial.chmod(0o600)
    put_in_place(partial, target, Path.replace if replace else _name_unless_taken)


def open_untouched(file: Path, scratch_folder: Path) -> sqlite3.Connection:
    """Open a SQLite file without changing it.

    An ordinary connection, as it closes, folds the log into the file and deletes it, damaged or not.
    """
    file, mode = file.resolve(), "rw"
    logs = [log for log in (Path(f"{file}-wal"), Path(f"{file}-journal")) if log.exists()]
    if logs and Path(f"{file}-shm").exists():
        mode = "ro"  # A server may be writing.
    elif logs or not (os.access(file, os.W_OK) and os.access(file.parent, os.W_OK)):
        folder = Path(tempfile.mkdtemp(dir=scratch_folder))  # SQLite needs to put a file beside it.
        for each in (file, *logs):
            shutil.copyfile(each, folder / each.name)
        file = folder.resolve() / file.name
    return sqlite3.connect(f"{file.as_uri()}?mode={mode}", PATIENCE, isolation_level=None, uri=True)


def copy_pages(source: sqlite3.Connection, target: Path) -> None:
    """Make a consistent copy of a database, even while it is being written to."""
    with closing(sqlite3.connect(target)) as copy:
        source.backup(copy)
        copy.execute("PRAGMA journal_mode = DELETE")


def copy_sqlite(source: Path, target: Path) -> None:
    with closing(sqlite3.connect(source)) as original, new_file(target, replace=True) as partial:
        copy_pages(original, partial)


def remove_secrets(backup: Path) -> None:
    """Take the invitation, and the links that are good once, out of a backup and its free pages."""
    with closing(sqlite3.connect(backup)) as copy:
        if any(copy.execute("SELECT 1 FROM pragma_table_info('status') WHERE name = 'invitation_hash'")):
            copy.executescript(
                "UPDATE status SET invitation = NULL; DELETE FROM devices WHERE kind = 'link'; VACUUM"
            )


def _name_unless_taken(partial: Path, target: Path) -> None:
    try:
        target.hardlink_to(partial)
    except OSError:  # The name is taken, or this is a memory stick, which has no links.
        if target.exists():
            raise FileExistsError(errno.EEXIST, "File exists", str(target)) from None
        partial.rename(target)
