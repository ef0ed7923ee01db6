"""Files that are written whole: a crash leaves the old one or the new one."""

import os
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path


def write_whole(content: str | bytes, path: str | os.PathLike[str]) -> None:
    """Writes a file atomically, with text as UTF-8. An OSError names the file, not its temporary draft."""
    target = Path(path).resolve()
    draft = target.with_name(f".{os.urandom(8).hex()}.tmp")
    try:
        draft.write_bytes(content.encode() if isinstance(content, str) else content)
        put_in_place(draft, target)
    except OSError as error:
        raise OSError(error.errno, error.strerror, os.fspath(path)) from None
    finally:
        draft.unlink(missing_ok=True)


def put_in_place(draft: Path, target: Path, rename: Callable[[Path, Path], object] = Path.replace) -> None:
    """Renames a finished file within one disk, and returns once its content and name are both stored."""
    with draft.open("rb+") as written:
        os.fsync(written.fileno())
    rename(draft, target)
    with suppress(OSError):  # Windows can't open a folder, and needs no such step.
        handle = os.open(target.parent, os.O_RDONLY)
        try:
            os.fsync(handle)
        finally:
            os.close(handle)
