"""The options that choose house rules, for every command that starts games."""

from typing import Annotated, Any

import typer

from jackrow.rules.house import HouseRules


def _rule(name: str, meaning: str) -> Any:
    return typer.Option(name, help=meaning, rich_help_panel="House rules")


ToWin = Annotated[int | None, _rule("--to-win", "Sequences to win: 1, 2 or 3.")]
NineIsTwo = Annotated[bool, _rule("--nine-is-two", "Nine in a row is always two sequences.")]
Breakable = Annotated[bool, _rule("--breakable", "A one-eyed jack may break a sequence.")]
PlayOn = Annotated[bool, _rule("--play-on", "A full board is no draw.")]
BoardName = Annotated[str | None, _rule("--board", "standard, shuffled, or a board file.")]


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
