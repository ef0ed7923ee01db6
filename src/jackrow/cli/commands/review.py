import json
import os
import sys
from collections.abc import Iterable
from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from jackrow._shell import suggest
from jackrow.cli.errors import fail


def command(
    record: Annotated[Path, typer.Argument(help="A game record, or a folder of them.", readable=False)],
    step: Annotated[bool, typer.Option("--step", help="Go through every move, with all hands.")] = False,
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON, with every step and hand.")] = False,
    bot: Annotated[str | None, typer.Option(metavar="NAME", help="In a folder: whose mistakes.")] = None,
    games: Annotated[int, typer.Option(min=1, help="In a folder: the most games to review.")] = 50,
) -> None:
    """Review a game. See the win chances, the moves that mattered, and luck against skill.

    Example: jackrow review game.txt

    To try move 27 again, against a bot: jackrow play --from game.txt --after 26

    To sum up a bot's mistakes over many games: jackrow review results --bot alice
    """
    from jackrow.records import read_record

    is_folder = os.path.isdir(record)  # noqa: PTH112 (Path's own raises on a name that is too long)
    if step if is_folder else bot is not None:
        fail("--step takes one record, not a folder" if is_folder else "--bot takes a folder of records")
    try:
        if is_folder:
            return _review_folder(record, bot, games, as_json)
        game = read_record(record)

        from jackrow.analysis import reports  # NumPy is slow to import, so a bad file goes first.
        from jackrow.terminal.running import has_screen, step_through
        from jackrow.terminal.waiting import review_with_bar

        reviewed = review_with_bar(game)
        if as_json:
            print(reports.review_json(reviewed))
        elif step and has_screen():
            step_through(game, reviewed)
        else:
            print((reports.steps_text if step else reports.review_text)(reviewed))
    except ValueError as error:
        fail(error)


def _review_folder(folder: Path, wanted: str | None, most: int, as_json: bool) -> None:
    from rich.console import Console
    from rich.progress import track

    from jackrow.analysis import habits, review
    from jackrow.records import read_record

    def shown(paths: list[Path], doing: str) -> Iterable[Path]:
        return track(
            paths, doing, console=Console(stderr=True), transient=True, disable=not sys.stderr.isatty()
        )

    shelf = habits.Shelf(shown(habits.files_in(folder, wanted), "Reading"))
    bot = shelf.whose(wanted)
    records = (
        (path, read_record(path)) for path in shown(habits.spread(shelf.games[bot], most), "Reviewing")
    )
    reviewed = ((path, record, review(record, effort=habits.EFFORT)) for path, record in records)
    found = habits.sum_up(bot, shelf, reviewed)
    print(json.dumps(asdict(found), indent=2) if as_json else habits.habits_text(found))
    if found.worst_games and not as_json:
        print(f"\nTo see the worst: {suggest('review', found.worst_games[0].file)}")
