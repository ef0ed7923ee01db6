"""The owner's secret is kept in a file, so that their open page is still theirs after a restart."""

import re
import secrets
from contextlib import suppress

from sqlalchemy import URL

from jackrow.store.files import open_privately, owner_file

_SECRET = re.compile(r"[A-Za-z0-9_-]{22,128}")


def new_secret() -> str:
    return secrets.token_urlsafe(16)


def check_secret(typed: str | None) -> None:
    if typed and not _SECRET.fullmatch(typed):
        raise ValueError("--owner-secret takes 22 to 128 characters, out of A-Z, a-z, 0-9, - and _")


def kept_secret(database: URL) -> str:
    """Reads the owner's secret, or makes it.

    Where no file can be written, it lasts as long as the process.
    """
    file = owner_file(database)
    with suppress(OSError):
        file.parent.mkdir(parents=True, exist_ok=True)
        # Appending lets processes that start together agree: the first whole line counts.
        with open(file, "a+", encoding="ascii", errors="replace", opener=open_privately) as stream:
            for _ in range(2):
                stream.seek(0)
                if secret := next(filter(_SECRET.fullmatch, stream.read().split()), None):
                    return secret
                stream.write(f"\n{new_secret()}\n")
    return new_secret()
