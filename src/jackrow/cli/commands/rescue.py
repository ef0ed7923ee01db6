"""jackrow rescue"""

from pathlib import Path
from typing import Annotated

from typer import Argument

from jackrow._shell import suggest
from jackrow.cli.errors import fail
from jackrow.cli.serving import Database


def command(file: Annotated[Path, Argument(help="A new file.")], db: Database = None) -> None:
    """Copy what can be read out of a damaged database. It is not changed itself.

    Example: jackrow rescue rescued.db --db sqlite:///games.db
    """
    from jackrow.store.backups.operations import rescue
    from jackrow.store.engines import read_address
    from jackrow.store.errors import DatabaseRefusedError

    try:
        findings = rescue(read_address(db), file)
    except DatabaseRefusedError as error:
        fail(error)
    for line in findings.damage:
        print("".join(filter(str.isprintable, line)))
    if findings.damage and not findings.sound:
        fail(f"no table could be rescued, so restore a backup; {file} has only what else could be read")
    serve = suggest("serve", "--db", f"sqlite:///{file}")
    print(f"Tables rescued: {findings.sound}. To play on, run: {serve}")
