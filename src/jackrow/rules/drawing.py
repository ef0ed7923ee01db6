"""The board as plain text."""

from jackrow.rules.board import CORNER_MARK, Board
from jackrow.rules.position import Position
from jackrow.rules.seating import SIDE_NAMES
from jackrow.rules.spaces import COLUMNS, SPACES


def draw_board(board: Board, position: Position) -> str:
    """A free space shows its card, a chip is `(b)`, `(g)` or `(r)`, and one in a sequence `[B]`."""
    cells = [f"{card or CORNER_MARK:>3}" for card in board.cards]
    fixed = {space for sequence in position.sequences for space in sequence.spaces}
    for space, side in position.chips.items():
        initial = SIDE_NAMES[side][0]
        cells[space.id] = f"[{initial.upper()}]" if space in fixed else f"({initial})"
    header = "   " + " ".join(f"{column:>2} " for column in COLUMNS).rstrip()
    rows = (f"{first.row + 1:>2} " + " ".join(cells[first.id : first.id + 10]) for first in SPACES[::10])
    return "\n".join([header, *rows])
