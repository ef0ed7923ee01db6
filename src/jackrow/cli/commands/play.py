from pathlib import Path
from typing import Annotated

import typer

from jackrow.cli import house_rules
from jackrow.cli.errors import fail


def command(
    seats: Annotated[
        list[str] | None,
        typer.Argument(
            help="Who plays, in order: human, human:NAME, random, easy, medium, hard, expert, or your own "
            "bot as my_bot.py:MyBot or exec:COMMAND. A seat left out gets medium, and with none listed "
            "you play first."
        ),
    ] = None,
    players: Annotated[int | None, typer.Option(help="2, 3, 4, 6, 8, 9, 10 or 12.")] = None,
    sides: Annotated[int | None, typer.Option(help="6 or 12 players may form 3 sides instead of 2.")] = None,
    seed: Annotated[int | None, typer.Option(help="The same seed gives the same deal.")] = None,
    plain: Annotated[bool, typer.Option("--plain", help="Read and print lines, as in a pipe.")] = False,
    to_win: house_rules.ToWin = None,
    nine_is_two: house_rules.NineIsTwo = False,
    breakable: house_rules.Breakable = False,
    play_on: house_rules.PlayOn = False,
    board: house_rules.BoardName = None,
    save: Annotated[
        Path | None, typer.Option("--save", help="Keep the game here, not in your data folder.")
    ] = None,
    resume: Annotated[
        bool, typer.Option("--resume", help="Go on with the latest game, or a named file.")
    ] = False,
    source: Annotated[
        Path | None, typer.Option("--from", help="Play on from a record, which stays as it is.")
    ] = None,
    after: Annotated[
        int | None, typer.Option("--after", help="With --from: how many of its moves to keep.")
    ] = None,
) -> None:
    """Play in the terminal, against bots or passing the keyboard. Every move is saved.

    Example: jackrow play human hard

    Two people against two bots: jackrow play human:Mum easy human:Dad easy
    """
    from jackrow import Game
    from jackrow.records import read_record
    from jackrow.terminal import opening
    from jackrow.terminal.running import run

    seats = seats or []
    given = any(value is not None for value in (players, sides, seed, to_win, board))
    if (resume or source) and (given or nine_is_two or breakable or play_on):
        fail("a saved game keeps its own table, deal and rules; give only the seats")
    if resume and source:
        fail("choose either --resume or --from")
    if after is not None and not source:
        fail("--after needs a record to start --from")
    try:
        if resume:
            local_game = opening.resume_game(seats, save)
        elif source:
            local_game = opening.game_from(read_record(source), after, seats, save)
        else:
            rules = house_rules.chosen(to_win, nine_is_two, breakable, play_on, board, seed)
            count = max(len(seats), 3 if sides == 3 else 2) if players is None else players
            local_game = opening.new_game(Game(count, sides, seed, rules=rules), seats, save)
        run(local_game, plain)
    except ValueError as error:
        fail(error)
