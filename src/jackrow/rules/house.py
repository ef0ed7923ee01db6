"""Rules that a table may agree to change."""

from dataclasses import dataclass

from jackrow.rules.board import STANDARD_BOARD, Board
from jackrow.rules.notation import quote

MOST_PLIES = 5000
"""The number of moves at which matches and environments stop a game, which under "play on" may never end."""


@dataclass(frozen=True, kw_only=True)
class HouseRules:
    """The rules and the board that a game is played with. `HouseRules()` is the standard game."""

    sequences_to_win: int | None = None
    """How many sequences win: 1, 2 or 3. None means two with two sides, and one with three."""
    nine_is_two: bool = False
    """Nine in a row is always two sequences; the first one shifts to make room."""
    breakable: bool = False
    """A one-eyed jack may take a chip from a sequence, which then no longer counts."""
    play_on: bool = False
    """The game goes on after a whole round of passes, instead of ending in a draw."""
    board: Board = STANDARD_BOARD

    def __post_init__(self) -> None:
        needed = self.sequences_to_win
        if needed is not None and (type(needed) is not int or not 1 <= needed <= 3):
            raise ValueError(f"sequences to win must be 1, 2 or 3, not {quote(needed)}")
        for name in ("nine_is_two", "breakable", "play_on"):
            if getattr(self, name) not in (True, False):
                raise ValueError(f"{name} is True or False, not {quote(getattr(self, name))}")
        if not isinstance(self.board, Board):
            raise ValueError("the board must be a Board; Board.parse(text) makes one")

    def needed(self, sides: int) -> int:
        """How many sequences win with this many sides."""
        return self.sequences_to_win or (2 if sides == 2 else 1)


STANDARD_RULES = HouseRules()
