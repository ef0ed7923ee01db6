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
        int | None,
        Option(
            min=1,
            metavar="N",
            help="Then delete all but the newest N in the folder. The last copy of a lost game stays.",
        ),
    ] = None,
) -> None:
    """Copy the games to a file, and verify it. The server can keep running.

    Example: jackrow backup backups --keep 7
    """
    from jackrow.store.backups.operations import account_of, back_up, back_up_into
    from jackrow.store.backups.pruning import prune
    from jackrow.store.engines import describe, read_address
    from jackrow.store.errors import DatabaseRefusedError
    from jackrow.store.files import MANUAL_PREFIX, dated_backups

    place = Path(file)
    try:
        if keep and (place.is_file() or (place.suffix == ".db" and not place.is_dir())):
            fail(f"--keep takes a folder, not the file {place}")
        if keep or file.endswith(("/", os.sep)):
            place.mkdir(mode=0o700, parents=True, exist_ok=True)
        url = read_address(db)
        target, findings = (
            back_up_into(url, place, MANUAL_PREFIX) if place.is_dir() else (place, back_up(url, place))
        )
        if not findings.damage:
            print(f"The games are backed up in {target}\nIt is verified. Tables: {findings.sound}.")
        if keep:
            others = [each for each in dated_backups(place, MANUAL_PREFIX) if each != target]
            for spared in prune(target, others, others[: keep - 1]):
                print(f"{spared} stays, since it may be the last copy of games that the database has lost.")
        if findings.damage:
            account = account_of(url, findings)
            fail(f"{describe(url)} is damaged, so {target} has only what is sound.\n{account}")
    except DatabaseRefusedError as error:
        fail(error)
    except OSError as error:
        fail(f"can't use {error.filename}: {error.strerror}")
