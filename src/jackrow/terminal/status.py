"""What has just happened, and what the player can do now."""

from itertools import takewhile

from rich.text import Text

from jackrow.rules.errors import IllegalMoveError
from jackrow.rules.game import View
from jackrow.rules.spaces import Space
from jackrow.terminal.local_game import LocalGame
from jackrow.terminal.painting import CREAM, FELT, GOLD, SHAPES, SIDE_INKS
from jackrow.terminal.picker import Picker
from jackrow.terminal.words import last_move_news, outcome

_ALERT = "bold #ffffff on #8a1f1f"


def changed_spaces(view: View, seat: int) -> set[Space]:
    """The spaces that have changed since this seat last placed or took a chip."""
    since = takewhile(lambda ply: ply.seat != seat or not ply.move.space, reversed(view.history))
    return {ply.move.space for ply in since if ply.move.space}


def status_line(local_game: LocalGame, picker: Picker, picking: bool, notice: str) -> Text:
    view = picker.view
    if notice := notice or local_game.save_notice:
        return Text(f" {notice} ", _ALERT)
    if view.is_over:
        colour = GOLD if view.winner is None else SIDE_INKS[view.winner]
        return Text(outcome(view).center(80), f"bold {FELT} on {colour}")
    side = view.turn % view.sides
    who = Text(f" {SHAPES[side]} {local_game.label(view.turn)}", f"bold {SIDE_INKS[side]}")
    who.truncate(28, overflow="ellipsis")
    if local_game.is_bots_turn:
        doing = " is thinking."
    else:
        doing = f": {_advice(picker)}" if picking else ": press Enter when only you can see the screen."
    news = last_move_news(view) if view.history and not picker.card else ""
    if len(news) > 40 and (picking or local_game.is_bots_turn):
        return Text(f" {news}", GOLD)
    return Text.assemble(who, (doing, CREAM), (f" {news}", GOLD))


def _advice(picker: Picker) -> str:
    if picker.choices:
        fives = " and ".join(map(str, picker.choices[0].fives))
        return f"Enter fixes {fives}; Tab shows another."
    try:
        move = picker.move()
    except IllegalMoveError:
        return "your turn."
    if move not in picker.view.legal_moves():
        return "choose a space." if picker.card and picker.lit else "your turn."
    if move.kind == "pass":
        return "you can't play or swap. Enter passes."
    if move.kind == "swap":
        return f"Enter swaps the dead {move.card}."
    return f"{'a second click' if picker.clicked == picker.cursor else 'Enter'} plays {move}."
