"""jackrow check"""

from pathlib import Path
from typing import Annotated

from typer import Argument

from jackrow.cli.errors import fail
from jackrow.cli.serving import Database


def command(
    file: Annotated[Path | None, Argument(help="A backup. By default, the server's own database.")] = None,
    db: Database = None,
) -> None:
    """Look for damage in the stored games. Every game is replayed, and the server can keep running.

    Example: jackrow check friday.db
    """
    from jackrow.store.backups.operations import account_of, check
    from jackrow.store.engines import describe, read_address
    from jackrow.store.errors import DatabaseRefusedError
    from jackrow.store.files import url_of

    try:
        url = url_of(file) if file else read_address(db)
        findings = check(url)
    except DatabaseRefusedError as error:
        fail(error)
    if findings.damage:
        fail(f"{describe(url)} is damaged.\n{account_of(url, findings)}")
    print(f"{describe(url)} is sound. Tables: {findings.sound}.")
