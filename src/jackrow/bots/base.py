"""What every bot is."""

from typing import Protocol, runtime_checkable

from jackrow.rules.game import View
from jackrow.rules.moves import Move

LEVELS = ("random", "easy", "medium", "hard", "expert")
"""The built-in bots, weakest first."""


@runtime_checkable
class Bot(Protocol):
    """A computer player. Any class with this one method is a bot."""

    def choose(self, view: View) -> Move:
        """Picks this seat's move, which must be one of `view.legal_moves()`."""
        ...
