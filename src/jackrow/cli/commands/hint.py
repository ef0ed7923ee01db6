from pathlib import Path
from typing import Annotated

import typer

from jackrow.cli.errors import fail


def command(
    position: Annotated[Path, typer.Argument(help="A file with your hand and the chips.", readable=False)],
    limit: Annotated[int, typer.Option(min=1, help="How many moves to list.")] = 5,
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON.")] = False,
) -> None:
    """Suggest moves for a position at a real board. The best come first, each with its win chance.

    The file has lines like these. Only Hand is needed, and Me is blue unless given. Two sides
    may have any two of blue, green and red.

    \b
      Players: 2
      Me: blue
      Hand: 7H JD 2S 3C QH KD AS
      Blue: b5 c5 d5 e5 f5 h8
      Green: e6 f7 g8
      Sequences: b5-f5
      Discards: JS JC

    Example: jackrow hint position.txt
    """
    from jackrow.records import ReadError
    from jackrow.records.files import read_bytes
    from jackrow.records.positions import parse_position_and_colours

    try:
        view, colours = parse_position_and_colours(read_bytes(position), str(position))
    except ReadError as error:
        fail(error)
    if view.is_over:
        fail(f"{position}: a side has already won, so there is no move to suggest")

    from jackrow.analysis import hint, reports
    from jackrow.analysis.hints import in_colours

    try:
        hints = in_colours(hint(view, limit), colours)
    except ValueError as error:  # The user's own weights can't be read.
        fail(error)
    print((reports.hints_json if as_json else reports.hints_text)(hints))
