"""The backups that a server on a SQLite file makes by itself: every day, and when it stops after a change."""

import logging
import sqlite3
import subprocess
import sys
import threading
import time
from contextlib import closing
from datetime import datetime, timedelta
from pathlib import Path
from typing import NamedTuple, Self

from jackrow._shell import print_in_utf8
from jackrow.store import files
from jackrow.store.backups import operations, pruning
from jackrow.store.checkpoints import Checkpointer
from jackrow.store.errors import DatabaseRefusedError
from jackrow.store.schema import metadata

log = logging.getLogger(__name__)

_CHECKPOINT_SECONDS = 2
_RETRY_SECONDS = 900
_COMPARED = {
    **{name: "*" for name in metadata.tables if name not in ("outages", "outbox")},
    "status": "push_key, invitation_hash",
    "tables": "code, version",
    "devices": "key_hash",
    "moves": "count(*)",
    "reviews": "count(*)",
}
"""The columns compared to find a change worth a backup. The rest follow from these, or only keep time."""


class Report(NamedTuple):
    folder: Path
    last_good_at: float | None
    is_damaged: bool
    """Whether the latest backup had to leave something out."""
    failure: str | None
    """Why the last attempt made none."""


class AutomaticBackups:
    """A context manager whose thread checkpoints the SQLite file and backs it up."""

    def __init__(self, file: Path) -> None:
        self._file = file
        self._folder, self._prefix = files.backups_folder(files.url_of(file)), files.automatic_prefix(file)
        self._failure: str | None = None
        self._stopping = threading.Event()
        self._thread = threading.Thread(target=self._watch, name="backups", daemon=True)

    def __enter__(self) -> Self:
        self._checkpointer = Checkpointer(self._file)
        self._checkpointer.checkpoint()
        self._thread.start()
        return self

    def __exit__(self, *_failure: object) -> None:
        self._stopping.set()
        self._thread.join()
        with closing(self._checkpointer):
            self._checkpointer.checkpoint()
            if self._file.exists() and self._has_changed():
                self._note(self.back_up())

    def report(self) -> Report:
        made = files.dated_backups(self._folder, self._prefix)
        good = [when.timestamp() for file, when in made.items() if not operations.is_partial(file)]
        is_damaged = any(map(operations.is_partial, list(made)[:1]))
        return Report(self._folder, next(iter(good), None), is_damaged, self._failure)

    def back_up(self) -> str | None:
        """Make a backup now, and thin out the older ones. Gives the cause if that fails."""
        try:
            self._folder.mkdir(mode=0o700, exist_ok=True)
            made, findings = operations.back_up_into(files.url_of(self._file), self._folder, self._prefix)
            backups = files.dated_backups(self._folder, self._prefix)
            pruning.prune(made, backups, pruning.spread_over_time(backups))
        except DatabaseRefusedError as error:
            return str(error)
        except (OSError, sqlite3.Error) as error:
            return f"can't use {self._folder}: {getattr(error, 'strerror', error)}"
        if findings.damage:
            account = operations.account_of(files.url_of(self._file), findings)
            log.error("%s is damaged, so %s has only what is sound.\n%s", self._file, made, account)
        return None

    def _watch(self) -> None:
        is_owed, retry_at, job = self._has_changed(), 0.0, None  # The last server may have been killed.
        while True:
            if job is None and time.monotonic() >= retry_at and (is_owed or self._is_due()):
                job = self._start_job()
            if self._stopping.wait(_CHECKPOINT_SECONDS):
                break
            self._checkpointer.checkpoint()
            if job and job.poll() is not None:
                self._note(
                    job.communicate()[0].strip() or "its process was ended" if job.returncode else None
                )
                is_owed, job = self._failure is not None, None
                retry_at = time.monotonic() + _RETRY_SECONDS * is_owed
        if job:
            job.kill()
            job.communicate()

    def _start_job(self) -> subprocess.Popen[str] | None:
        """Starts a backup in a process of its own, since replaying every game here would slow the tables."""
        command = [sys.executable, "-P", "-m", __name__, str(self._file)]
        try:
            return subprocess.Popen(
                command, stdout=subprocess.PIPE, encoding="utf-8", errors="replace", start_new_session=True
            )
        except OSError as error:
            self._note(f"its process can't be started: {error.strerror}")
            return None

    def _note(self, failure: str | None) -> None:
        if failure and failure != self._failure:
            log.error("The games could not be backed up: %s", failure)
        self._failure = failure

    def _is_due(self) -> bool:
        made = files.dated_backups(self._folder, self._prefix).values()
        if not made:
            return self._has_changed()
        now = datetime.now()
        return not any(abs(now - when) < timedelta(days=1) for when in made)

    def _has_changed(self) -> bool:
        """Whether the database holds something else than its latest backup. If in doubt, it does."""
        latest = next(iter(files.dated_backups(self._folder, self._prefix)), None)
        try:
            with closing(sqlite3.connect(f"{self._file.resolve().as_uri()}?mode=ro", uri=True)) as database:
                if latest is None:
                    return any(database.execute("SELECT 1 FROM tables UNION ALL SELECT 1 FROM players"))
                database.execute("ATTACH ? AS backup", [f"{latest.resolve().as_uri()}?mode=ro"])
                return any(
                    any(
                        database.execute(
                            f"SELECT {columns} FROM {one}.{name} EXCEPT SELECT {columns} FROM {other}.{name}"
                        )
                    )
                    for name, columns in _COMPARED.items()
                    for one, other in (("main", "backup"), ("backup", "main"))
                )
        except sqlite3.Error:
            return True


if __name__ == "__main__":
    print_in_utf8()
    logging.basicConfig(format="%(asctime)s %(levelname)s %(message)s")
    if cause := AutomaticBackups(Path(sys.argv[1])).back_up():
        print(cause)
        sys.exit(1)
