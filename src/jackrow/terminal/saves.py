"""A saved game's file, which one terminal holds at a time, and which never overwrites another's work."""

import errno
import os
import sys
from contextlib import suppress
from itertools import count
from pathlib import Path

from jackrow._shell import suggest
from jackrow.records import Record, parse_record
from jackrow.records.files import read_bytes, write_text


class InUseError(ValueError):
    def __init__(self, path: Path) -> None:
        super().__init__(
            f"{path} is open in another terminal; quit the game there, "
            f"or play on in a copy: {suggest('play', '--from', path)}"
        )


class SaveFile:
    """A lock keeps other terminals out.

    An editor, a synced folder or an older release knows nothing of the lock, so the file is also
    compared before each save.
    """

    def __init__(self, path: Path) -> None:
        self.path = path
        self._lock = _Lock(path)
        self._known: bytes | None = None
        """What this terminal last read or wrote there."""

    def read(self) -> Record:
        self._known = read_bytes(self.path)
        return parse_record(self._known, str(self.path))

    def write(self, record: Record) -> None:
        """If someone else has changed the file, it stays theirs, and `path` becomes a new one beside it."""
        with suppress(FileNotFoundError), self.path.open("rb") as file:
            if self._known is None or file.read(len(self._known) + 1) != self._known:
                self._move_aside()
        text = str(record)
        write_text(text, self.path)
        self._known = text.encode()

    def close(self) -> None:
        self._lock.release()

    def _move_aside(self) -> None:
        for number in count(2):
            path = self.path.with_stem(f"{self.path.stem}-{number}")
            with suppress(InUseError):
                lock = _Lock(path)
                if not os.path.lexists(path):
                    self._lock.release()
                    self.path, self._lock, self._known = path, lock, None
                    return
                lock.release()


class _Lock:
    """On a file beside the save, since each save replaces its own. The system frees it if we are killed."""

    def __init__(self, save: Path) -> None:
        target = Path(os.path.realpath(save))
        self._path = target.parent / f".{target.name}.lock"
        self._descriptor: int | None = None
        # Where no lock can be had, as on some network drives, the comparison alone keeps the game safe.
        with suppress(OSError):
            while self._descriptor is None:
                self._try(save)

    def _try(self, save: Path) -> None:
        descriptor = os.open(self._path, os.O_RDWR | os.O_CREAT, 0o666)
        try:
            if not _seize(descriptor):
                raise InUseError(save)
            with suppress(FileNotFoundError):  # Its last holder may have removed it since we opened it.
                if os.path.samestat(os.fstat(descriptor), self._path.stat()):
                    self._descriptor = descriptor
        finally:
            if self._descriptor is None:
                os.close(descriptor)

    def release(self) -> None:
        if self._descriptor is None:
            return
        descriptor, self._descriptor = self._descriptor, None
        # Windows removes no file that anyone has open. Elsewhere it must go while it is still ours.
        if sys.platform == "win32":
            os.close(descriptor)
        with suppress(OSError):
            self._path.unlink()
        if sys.platform != "win32":
            os.close(descriptor)


def _seize(descriptor: int) -> bool:
    """False if another holds it."""
    try:
        if sys.platform == "win32":
            import msvcrt

            msvcrt.locking(descriptor, msvcrt.LK_NBLCK, 1)
        else:
            import fcntl

            fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except OSError as error:
        if error.errno in (errno.EACCES, errno.EAGAIN):
            return False
        raise
    return True
