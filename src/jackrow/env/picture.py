"""The board and a hand as an array of pixels, for videos."""

from functools import cache

import numpy as np
from numpy.typing import NDArray

from jackrow.rules.game import View
from jackrow.rules.spaces import SPACES

Pixels = NDArray[np.uint8]

_CELL = 48
_MAT, _CARD, _GOLD = (20, 63, 66), (253, 248, 233), (240, 182, 63)
_BLACK, _RED = (32, 38, 43), (184, 32, 42)
_SIDES = ((47, 116, 220), (42, 161, 89), (226, 72, 58))
_GLYPHS = {
    "2": "111 001 111 100 111",
    "3": "111 001 011 001 111",
    "4": "101 101 111 001 001",
    "5": "111 100 111 001 111",
    "6": "111 100 111 101 111",
    "7": "111 001 001 010 010",
    "8": "111 101 111 101 111",
    "9": "111 101 111 001 111",
    "T": "10111 10101 10101 10101 10111",
    "J": "001 001 001 101 111",
    "Q": "1110 1010 1010 1010 1111",
    "K": "101 101 110 101 101",
    "A": "010 101 111 101 101",
    "S": "00100 01110 11111 11111 00100",
    "H": "01010 11111 11111 01110 00100",
    "D": "00100 01110 11111 01110 00100",
    "C": "01110 01110 11111 11011 00100",
}


def picture(view: View) -> Pixels:
    """Draws a view as 528 rows of 480 pixels, in red, green and blue. The hand lies below the board."""
    pixels = np.full((11 * _CELL, 10 * _CELL, 3), _MAT, np.uint8)
    in_sequence = {space for made in view.sequences for space in made.spaces}
    cells = {
        (space.row, space.column): _cell(
            view.board.card_at(space), view.chips.get(space), space in in_sequence
        )
        for space in SPACES
    }
    cells |= {(10, place + 1): _cell(card, None, False) for place, card in enumerate(view.hand)}
    for (row, column), cell in cells.items():
        pixels[row * _CELL : (row + 1) * _CELL, column * _CELL : (column + 1) * _CELL] = cell
    pixels[10 * _CELL :, :_CELL][_disc(_CELL // 2, 14)] = _SIDES[view.side]
    return pixels


@cache
def _cell(card: str | None, side: int | None, is_in_sequence: bool) -> Pixels:
    cell = np.full((_CELL, _CELL, 3), _MAT, np.uint8)
    if card is None:
        cell[_disc(_CELL // 2, 10)] = _GOLD
        return cell
    cell[1:-1, 1:-1] = _CARD
    left = 5
    for letter in card:
        dots = np.array([[dot == "1" for dot in row] for row in _GLYPHS[letter].split()])
        shape = dots.repeat(3, axis=0).repeat(3, axis=1)
        cell[4:19, left : left + shape.shape[1]][shape] = _RED if card[1] in "HD" else _BLACK
        left += shape.shape[1] + 4
    if side is not None:
        cell[_disc(33, 12)] = _SIDES[side]
        cell[_disc(33, 5)] = _GOLD if is_in_sequence else _SIDES[side]
    return cell


def _disc(row: int, radius: int) -> NDArray[np.bool_]:
    rows, columns = np.indices((_CELL, _CELL))
    inside: NDArray[np.bool_] = (rows - row) ** 2 + (columns - _CELL // 2) ** 2 <= radius**2
    return inside
