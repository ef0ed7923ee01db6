from pathlib import Path
from typing import Annotated

import typer

from jackrow.cli.errors import fail


def command(
    record: Annotated[Path, typer.Argument(help="A game record.", readable=False)],
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON, with every step and hand.")] = False,
) -> None:
    """Review a game: the win chances, the moves that mattered, and luck against skill.

    Example: jackrow review game.txt
    """
    from jackrow.records import ReadError, read_record

    try:
        game = read_record(record)
    except ReadError as error:
        fail(error)

    from jackrow.analysis import reports, review

    print((reports.review_json if as_json else reports.review_text)(review(game)))
