from pathlib import Path
from typing import Annotated

import typer

from jackrow.cli.errors import fail


def command(
    record: Annotated[Path, typer.Argument(help="A game record.", readable=False)],
    step: Annotated[bool, typer.Option("--step", help="Go through every move, with all hands.")] = False,
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON, with every step and hand.")] = False,
) -> None:
    """Review a game. See the win chances, the moves that mattered, and luck against skill.

    Example: jackrow review game.txt

    To try move 27 again, against a bot: jackrow play --from game.txt --after 26
    """
    from jackrow.records import read_record

    try:
        game = read_record(record)

        from jackrow.analysis import reports, review  # NumPy is slow to import, so a bad file goes first.
        from jackrow.terminal.running import has_screen, step_through

        if as_json:
            print(reports.review_json(review(game)))
        elif step and has_screen():
            step_through(game, review(game))
        else:
            print((reports.steps_text if step else reports.review_text)(review(game)))
    except ValueError as error:
        fail(error)
