"""A saved game's file, which one terminal holds at a time, and which never overwrites another's work."""

import os
from contextlib import suppress
from itertools import count
from pathlib import Path

from filelock import FileLock, Timeout

from jackrow._files import write_whole
from jackrow._shell import suggest
from jackrow.records import Record, parse_record
from jackrow.records.files import read_bytes


class InUseError(ValueError):
    def __init__(self, path: Path) -> None:
        super().__init__(
            f"{path} is open in another terminal; quit the game there, "
            f"or play on in a copy: {suggest('play', '--from', path)}"
        )


class SaveFile:
    """A saved game's file, with a lock that keeps other terminals out.

    An editor, a synced folder or an older release knows nothing of the lock, so the file is also
    compared before each save.
    """

    def __init__(self, path: Path) -> None:
        self.path = path
        self._lock = _lock(path)
        self._known: bytes | None = None
        """What this terminal last read or wrote there."""

    def read(self) -> Record:
        self._known = read_bytes(self.path)
        return parse_record(self._known, str(self.path))

    def write(self, record: Record) -> None:
        """Saves a record. If someone else changed the file, it stays theirs, and `path` becomes a new one."""
        with suppress(FileNotFoundError), self.path.open("rb") as file:
            if self._known is None or file.read(len(self._known) + 1) != self._known:
                self._move_aside()
        text = str(record)
        write_whole(text, self.path)
        self._known = text.encode()

    def close(self) -> None:
        _unlock(self._lock)

    def _move_aside(self) -> None:
        for number in count(2):
            path = self.path.with_stem(f"{self.path.stem}-{number}")
            with suppress(InUseError):
                lock = _lock(path)
                if not os.path.lexists(path):
                    _unlock(self._lock)
                    self.path, self._lock, self._known = path, lock, None
                    return
                _unlock(lock)


def _lock(save: Path) -> FileLock:
    """Locks a file beside the save, since each save replaces its own. A kill frees it."""
    target = Path(os.path.realpath(save))
    lock = FileLock(target.parent / f".{target.name}.lock", timeout=0, thread_local=False)
    try:
        if target.parent.is_dir():  # Or the lock would make it.
            lock.acquire()
    except Timeout:
        raise InUseError(save) from None
    except OSError:
        pass  # As on some network drives. The comparison alone then keeps the game safe.
    return lock


def _unlock(lock: FileLock) -> None:
    if lock.is_locked:
        with suppress(OSError):  # Windows refuses, and removes the file as it is released.
            Path(lock.lock_file).unlink()
        lock.release()
