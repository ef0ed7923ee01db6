"""jackrow restore"""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from jackrow.cli.errors import fail
from jackrow.cli.serving import Database


def command(
    file: Annotated[Path, Argument(help="A backup, or a rescued file.")],
    db: Database = None,
    replace: Annotated[
        bool, Option("--replace", help="First move the SQLite file that is there aside. Nothing is deleted.")
    ] = False,
) -> None:
    """Fill an empty database from a backup. This also moves games between SQLite and PostgreSQL.

    Example: jackrow restore friday.db --db postgresql://localhost/jackrow
    """
    from jackrow.store import revocations
    from jackrow.store.backups.operations import restore
    from jackrow.store.engines import describe, read_address
    from jackrow.store.errors import DatabaseRefusedError

    try:
        url = read_address(db)
        aside = restore(file, url, replace)
    except DatabaseRefusedError as error:
        fail(error)
    print(f"The games are restored to {describe(url)}")
    if aside:
        print(f"What was there before is now in {aside}")
    if not revocations.listed(url):
        print(
            "No list of sign-outs was found. If a device was signed out, or the invitation was replaced, "
            "after this backup was made, do that again."
        )
