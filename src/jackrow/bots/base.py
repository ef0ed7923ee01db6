"""What every bot is."""

from typing import Protocol, runtime_checkable

from jackrow.rules.moves import Move
from jackrow.rules.view import View

LEVELS = ("random", "easy", "medium", "hard", "expert")
"""The built-in bots, weakest first."""


@runtime_checkable
class Bot(Protocol):
    """Any class with this one method."""

    def choose(self, view: View) -> Move:
        """One of `view.legal_moves()`."""
        ...


def legal_moves(view: View) -> list[Move]:
    """The view's moves, or a ValueError that says why it has none."""
    if not isinstance(view, View):
        raise ValueError(f"a bot takes game.view(seat), not {type(view).__name__}")
    if view.is_over:
        raise ValueError("the game is over, so there is no move to choose")
    if view.turn != view.seat:
        raise ValueError(f"this is seat {view.seat}'s view, but seat {view.turn} is to move")
    return view.legal_moves()
