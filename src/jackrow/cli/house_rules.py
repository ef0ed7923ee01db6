"""The options that choose house rules, for every command that starts games."""

from typing import Annotated

import typer

from jackrow.rules.house import HouseRules

ToWin = Annotated[int | None, typer.Option("--to-win", help="Sequences to win: 1, 2 or 3.")]
NineIsTwo = Annotated[bool, typer.Option("--nine-is-two", help="Nine in a row is always two sequences.")]
Breakable = Annotated[bool, typer.Option("--breakable", help="A one-eyed jack may break a sequence.")]
PlayOn = Annotated[bool, typer.Option("--play-on", help="A full board is no draw.")]
BoardName = Annotated[str | None, typer.Option("--board", help="standard, shuffled, or a board file.")]


def chosen(
    to_win: int | None, nine_is_two: bool, breakable: bool, play_on: bool, board: str | None, seed: int | None
) -> HouseRules:
    from jackrow.terminal.opening import choose_board

    return HouseRules(
        sequences_to_win=to_win,
        nine_is_two=nine_is_two,
        breakable=breakable,
        play_on=play_on,
        board=choose_board(board, seed),
    )
