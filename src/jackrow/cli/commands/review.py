from pathlib import Path
from typing import Annotated

import typer

from jackrow.cli.errors import fail


def command(
    record: Annotated[Path, typer.Argument(help="A game record.", readable=False)],
    step: Annotated[bool, typer.Option("--step", help="Go through every move, with all hands.")] = False,
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON, with every step and hand.")] = False,
) -> None:
    """Review a game: the win chances, the moves that mattered, and luck against skill.

    Example: jackrow review game.txt

    To try move 27 again, against a bot: jackrow play --from game.txt --after 26
    """
    from jackrow.records import ReadError, read_record

    try:
        game = read_record(record)
    except ReadError as error:
        fail(error)

    from jackrow.analysis import reports, review

    reviewed = review(game)
    if as_json or not step:
        print((reports.review_json if as_json else reports.review_text)(reviewed))
        return

    from jackrow.terminal.running import has_screen, step_through

    if not has_screen():
        print(reports.steps_text(reviewed))
        return
    try:
        step_through(game, reviewed)
    except ValueError as error:
        fail(error)
