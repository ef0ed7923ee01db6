"""jackrow restore"""

from pathlib import Path
from typing import Annotated

from typer import Argument

from jackrow.cli.errors import fail
from jackrow.cli.serving import Database


def command(
    file: Annotated[Path, Argument(help="A file that jackrow backup made.")], db: Database = None
) -> None:
    """Fill an empty database from a backup. This also moves games between SQLite and PostgreSQL.

    Example: jackrow restore friday.db --db postgresql://localhost/jackrow
    """
    from jackrow.store.backup import restore
    from jackrow.store.engines import describe, read_address
    from jackrow.store.errors import DatabaseRefusedError

    try:
        url = read_address(db)
        restore(file, url)
    except DatabaseRefusedError as error:
        fail(error)
    print(f"The games are restored to {describe(url)}")
