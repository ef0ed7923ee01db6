from pathlib import Path
from typing import Annotated

import typer

from jackrow.cli.errors import fail


def command(record: Annotated[Path, typer.Argument(help="A game record.", readable=False)]) -> None:
    """Check a game record move by move. Then print the final board and the result.

    If the record has a seed, this also confirms that every card followed from it.

    Example: jackrow replay game.txt
    """
    from jackrow.records import ReadError, read_record
    from jackrow.records.summary import replay_text

    try:
        print(replay_text(read_record(record)))
    except ReadError as error:
        fail(error)
