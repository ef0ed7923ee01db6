"""The board as plain text."""

from collections.abc import Mapping
from typing import Protocol

from jackrow.rules.board import CORNER_MARK, Board
from jackrow.rules.seating import SIDE_NAMES
from jackrow.rules.sequences import Sequence
from jackrow.rules.spaces import COLUMNS, SPACES, Space


class _Table(Protocol):
    @property
    def chips(self) -> Mapping[Space, int]: ...

    @property
    def sequences(self) -> tuple[Sequence, ...]: ...


def draw_board(board: Board, table: _Table) -> str:
    """Draws the board as text.

    A free space shows its card, a chip is `(b)`, `(g)` or `(r)`, and one in a sequence `[B]`.

    `table` is a game, a view or a position.
    """
    cells = [f"{card or CORNER_MARK:>3}" for card in board.cards]
    fixed = {space for sequence in table.sequences for space in sequence.spaces}
    for space, side in table.chips.items():
        initial = SIDE_NAMES[side][0]
        cells[space.id] = f"[{initial.upper()}]" if space in fixed else f"({initial})"
    header = "   " + " ".join(f"{column:>2} " for column in COLUMNS).rstrip()
    rows = (f"{first.row + 1:>2} " + " ".join(cells[first.id : first.id + 10]) for first in SPACES[::10])
    return "\n".join([header, *rows])
