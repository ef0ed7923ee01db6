"""The files that belong to a database but lie outside it, so that they outlast its loss."""

import os
import re
import shutil
from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime, timedelta
from pathlib import Path

from platformdirs import user_data_path
from sqlalchemy import URL

BACKUPS = "backups"
MANUAL_PREFIX = "jackrow"
"""Starts the name of a backup that `jackrow backup` puts in a folder."""
PARTIAL = "-partial"
"""Ends the name of a backup that had to leave something out."""
_DATE = "%Y%m%d-%H%M%S"


def data_folder() -> Path:
    return user_data_path("jackrow", appauthor=False)


def sqlite_file(url: URL) -> Path | None:
    return Path(url.database or "") if url.drivername == "sqlite" else None


def url_of(file: Path) -> URL:
    return URL.create("sqlite", database=str(file))


def backups_folder(url: URL) -> Path:
    file = sqlite_file(url)
    return (file.parent if file else data_folder()) / BACKUPS


def automatic_prefix(file: Path) -> str:
    """The prefix of this file's automatic backups. It names the file, since several can share a folder."""
    return f"{file.name.removesuffix('.db')}-auto"


def new_backup(folder: Path, prefix: str, ending: str = "") -> Path:
    """A name for a backup that is made now. It sorts after the others, even if the clock was set back."""
    later = (when + timedelta(seconds=1) for when, _ in _named(folder, prefix))
    return folder / f"{prefix}-{max([datetime.now(), *later]):{_DATE}}{ending}.db"


def dated_backups(folder: Path, *prefixes: str) -> dict[Path, datetime]:
    """When each backup with one of these prefixes was made, the newest first."""
    found = {}
    for when, file in sorted(_named(folder, *prefixes), reverse=True):
        with suppress(OSError):  # A name can run ahead of the clock, and copying makes a file look newer.
            found[file] = min(when, datetime.fromtimestamp(file.stat().st_mtime))
    return found


def _named(folder: Path, *prefixes: str) -> Iterator[tuple[datetime, Path]]:
    for file in folder.glob("*.db"):
        if (name := re.fullmatch(rf"(.+)-(\d{{8}}-\d{{6}})({PARTIAL})?", file.stem)) and name[1] in prefixes:
            with suppress(ValueError):
                yield datetime.strptime(name[2], _DATE), file


def owner_file(url: URL) -> Path:
    """Where the owner's secret is kept."""
    file = sqlite_file(url)
    return Path(f"{file}.owner") if file else data_folder() / "postgresql.owner"


def pass_on_ownership(source: URL, target: URL) -> None:
    """Let the owner of one database be the owner of its copy, unless that has one."""
    with (
        suppress(OSError),
        owner_file(source).open("rb") as secret,
        open(owner_file(target), "xb", opener=open_privately) as copy,
    ):
        shutil.copyfileobj(secret, copy)


def open_privately(path: str, flags: int) -> int:
    return os.open(path, flags, 0o600)
