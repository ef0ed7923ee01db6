"""What every bot is."""

from typing import Protocol, runtime_checkable

from jackrow.rules.game import View
from jackrow.rules.moves import Move

LEVELS = ("random", "easy", "medium", "hard", "expert")
"""The built-in bots, weakest first."""


@runtime_checkable
class Bot(Protocol):
    """Any class with this one method."""

    def choose(self, view: View) -> Move:
        """One of `view.legal_moves()`."""
        ...
