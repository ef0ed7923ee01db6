"""jackrow backup"""

import os
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from jackrow.cli.errors import fail
from jackrow.cli.serving import Database


def command(
    file: Annotated[
        str,  # A Path would lose the slash that marks a folder.
        Argument(
            show_default=False,
            help="A new file, or a folder for jackrow-DATE-TIME.db. By default, this folder.",
        ),
    ] = ".",
    db: Database = None,
    keep: Annotated[
        int | None, Option(min=1, metavar="N", help="Then delete all but the newest N backups in the folder.")
    ] = None,
) -> None:
    """Copy the games to a file, and verify it. The server can keep running.

    Example: jackrow backup backups --keep 7
    """
    from jackrow.store.backup import back_up, dated_name, keep_newest
    from jackrow.store.engines import read_address
    from jackrow.store.errors import DatabaseRefusedError

    place = Path(file)
    try:
        if keep and (place.is_file() or (place.suffix == ".db" and not place.is_dir())):
            fail(f"--keep takes a folder, not the file {place}")
        if keep or file.endswith(("/", os.sep)):
            place.mkdir(mode=0o700, parents=True, exist_ok=True)
        target = place / dated_name() if place.is_dir() else place
        findings = back_up(read_address(db), target)
        print(f"The games are backed up in {target}\nIt is verified. Tables: {findings.sound}.")
        if keep:
            keep_newest(target, keep)
    except DatabaseRefusedError as error:
        fail(error)
    except OSError as error:
        fail(f"can't use {error.filename}: {error.strerror}")
