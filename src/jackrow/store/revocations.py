"""The hashes of keys and invitations that were ended, kept in a file so that no backup brings them back."""

import logging
import os
from collections.abc import Collection
from contextlib import suppress
from pathlib import Path

from sqlalchemy import URL, Connection, select

from jackrow.store.files import BACKUPS, backups_folder, open_privately, sqlite_file
from jackrow.store.schema import devices, status

log = logging.getLogger(__name__)
_NAME = "signed-out.txt"


def note(url: URL, hashes: Collection[str]) -> None:
    """Add hashes to the list. A full disk is only logged, since it must not keep a device signed in."""
    if not hashes:
        return
    file = backups_folder(url) / _NAME
    try:
        file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        with open(file, "ab", opener=open_privately) as stream:
            stream.write("\n".join(["", *hashes, ""]).encode())  # The last line may have been cut short.
            stream.flush()
            os.fsync(stream.fileno())
    except OSError as error:
        log.error("A sign-out can't be noted in %s, so a restore would undo it: %s", file, error.strerror)


def listed(url: URL) -> set[str]:
    """The hashes noted for this database. If it is itself one of the backups, the list lies beside it."""
    file, found = sqlite_file(url), set[str]()
    folders: list[Path] = [file.parent] if file and file.resolve().parent.name == BACKUPS else []
    for folder in (*folders, backups_folder(url)):
        with suppress(FileNotFoundError, NotADirectoryError):
            found.update((folder / _NAME).read_text("ascii", errors="ignore").split())
    return found


def enforce(connection: Connection, hashes: set[str]) -> None:
    """End these keys and invitations again, if the database has them."""
    if not hashes:
        return
    for key_hash in hashes.intersection(connection.execute(select(devices.c.key_hash)).scalars()):
        connection.execute(devices.delete().filter_by(key_hash=key_hash))
    if connection.execute(select(status.c.invitation_hash)).scalar() in hashes:
        connection.execute(status.update(), {"invitation": None, "invitation_hash": None})
