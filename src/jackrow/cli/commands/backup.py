"""jackrow backup"""

from pathlib import Path
from typing import Annotated

from typer import Argument

from jackrow.cli.errors import fail
from jackrow.cli.serving import Database


def command(
    file: Annotated[Path | None, Argument(help="A new file. By default, jackrow-DATE-TIME.db here.")] = None,
    db: Database = None,
) -> None:
    """Copy the games to a file. The copy is of one moment, and the server can keep running.

    Example: jackrow backup friday.db
    """
    from datetime import datetime

    from jackrow.store.backup import back_up
    from jackrow.store.engines import read_address
    from jackrow.store.errors import DatabaseRefusedError

    file = file or Path(f"jackrow-{datetime.now():%Y%m%d-%H%M%S}.db")
    try:
        back_up(read_address(db), file)
    except DatabaseRefusedError as error:
        fail(error)
    print(f"The games are backed up in {file}")
