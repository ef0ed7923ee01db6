"""Temporary folders that don't outlast a killed process for long."""

import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock

_PREFIX = ".jackrow-part-"
_LOCK = "in-use"


@contextmanager
def scratch(parent: Path | None = None) -> Iterator[Path]:
    """Yields a private folder, and removes it afterwards. If this process is killed, the next call does."""
    parent = parent or Path(tempfile.gettempdir())
    for left in parent.glob(f"{_PREFIX}*"):
        if _is_abandoned(left):
            shutil.rmtree(left, ignore_errors=True)
    folder = Path(tempfile.mkdtemp(dir=parent, prefix=_PREFIX))
    try:
        with FileLock(folder / _LOCK):
            yield folder
    finally:
        shutil.rmtree(folder, ignore_errors=True)


def _is_abandoned(folder: Path) -> bool:
    with suppress(OSError):
        # Its maker puts nothing in it before taking the lock.
        if any(file.name != _LOCK for file in folder.iterdir()):
            with FileLock(folder / _LOCK, timeout=0):
                return True
    return False
