"""The board and the cards as styled text. Every colour has a shape too, for NO_COLOR and for all eyes."""

from collections.abc import Collection
from dataclasses import dataclass

from rich.text import Text

from jackrow.rules.cards import Card
from jackrow.rules.game import View
from jackrow.rules.spaces import COLUMNS, SPACES, Space

FELT = "#0f2e25"
CREAM = "#f4ecd8"
GOLD = "#ffd75f"
QUIET = "#9dbbad"
SHAPES = "●▲■"
SIDE_INKS = ("#87bfff", "#7fe08f", "#ff9a8f")
"""Each side's colour, for text on the felt."""
_CHIPS = ("#1f5fc4", "#0c8226", "#b92c2c")
_FIXED_CHIPS = ("#0b2f8a", "#045c14", "#7d1010")
_RESTING = "#c8c4ba"
_LIT = "#fffbe8"
_SUITS = {"S": "♠", "H": "♥", "D": "♦", "C": "♣"}

_MARGIN = 2
_CELL_WIDTH = 5


def face(card: Card) -> str:
    return f"{card.rank.replace('T', '10')}{_SUITS[card.suit]}"


def ink(card: Card) -> str:
    return "#a01010" if card.suit in "HD" else "#161616"


def space_at(x: int, y: int, tall: bool) -> Space | None:
    row, column = (y - 1) // (2 if tall else 1), (x - _MARGIN) // _CELL_WIDTH
    return SPACES[10 * row + column] if row in range(10) and column in range(10) else None


@dataclass(frozen=True)
class BoardPainter:
    view: View
    lit: Collection[Space]
    cursor: Space | None
    changed: Collection[Space]
    """The spaces where a chip was placed or taken since the player's own last turn."""
    tall: bool
    """Whether a row takes two lines, as it does where the window has room."""
    coloured: bool

    def paint(self) -> Text:
        chips = self.view.chips
        fixed = {space for sequence in self.view.sequences for space in sequence.spaces}
        lines = [Text(" " * _MARGIN + "".join(f"   {column} " for column in COLUMNS), QUIET)]
        for row in range(10):
            top, bottom = Text.assemble((f"{row + 1:>{_MARGIN}}", QUIET)), Text(" " * _MARGIN)
            for space in SPACES[10 * row : 10 * row + 10]:
                label, style, paper = self._tile(space, chips.get(space), space in fixed)
                top.append(self._marker(space, space in fixed), f"bold {GOLD}")
                top.append(label, f"{style} on {paper}")
                bottom.append(" ")
                bottom.append(*self._edge(space, chips.get(space), paper, space in fixed))
            lines += [top, bottom] if self.tall else [top]
        return Text("\n", no_wrap=True).join(lines)

    def _tile(self, space: Space, side: int | None, is_fixed: bool) -> tuple[str, str, str]:
        """A tile's text, that text's style, and the colour behind it."""
        card = self.view.board.card_at(space)
        if card is None:
            label, style, paper = " ** ", f"bold {GOLD}", "#5c4a1a"
        elif side is not None:
            label = f"{SHAPES[side]}{face(card):>3}"
            style, paper = (f"bold {GOLD}", _FIXED_CHIPS[side]) if is_fixed else ("#ffffff", _CHIPS[side])
        elif space in self.lit:
            label, style, paper = f"{face(card):>3} ", f"bold {ink(card)}", _LIT
        else:
            label, style, paper = f"{face(card):>3} ", ink(card), _RESTING
        if space == self.cursor:
            style, paper = f"bold {ink(card) if card else FELT}", GOLD
        return label, style if self.coloured or space not in self.lit else "bold underline", paper

    def _marker(self, space: Space, is_fixed: bool) -> str:
        if space == self.cursor:
            return "▶"
        if space in self.changed:
            return "+" if space in self.view.chips else "x"
        return "=" if is_fixed and not (self.tall or self.coloured) else " "

    def _edge(self, space: Space, side: int | None, paper: str, is_fixed: bool) -> tuple[str, str]:
        """A tile's second line. Half blocks make it a line and a half tall, with felt between the rows."""
        if not self.coloured:
            if space in self.lit:
                return "^^^^", ""
            return "    " if side is None else f"═{SHAPES[side] * 2}═" if is_fixed else SHAPES[side] * 4, ""
        return "▀▀▀▀", "#ffaf00" if space in self.lit else GOLD if is_fixed else paper
