"""The 100 spaces, and the rows of five that run through them.

A set of spaces is an integer in which bit `space.id` stands for that space.
"""

from collections.abc import Iterable
from typing import NamedTuple

from jackrow.rules.notation import Notation, quote, tidy

COLUMNS = "abcdefghij"


class Space(Notation):
    """A space such as `Space("d6")`. `a1` is top left."""

    __slots__ = ("bit", "column", "id", "is_corner", "row")

    id: int
    """0 to 99, row by row."""
    row: int
    """The row, counted from 0 like `column`."""
    column: int
    is_corner: bool
    bit: int

    def __new__(cls, text: str) -> "Space":
        if isinstance(text, str):
            space = _BY_TEXT.get(text) or _BY_TEXT.get(tidy(text).lower())
            if space:
                return space
        raise ValueError(f"{quote(text)} is not a space; they run from a1 to j10")


SPACES = tuple(
    Space._make(
        f"{COLUMNS[column]}{row + 1}",
        id=10 * row + column,
        row=row,
        column=column,
        is_corner=row in (0, 9) and column in (0, 9),
        bit=1 << (10 * row + column),
    )
    for row in range(10)
    for column in range(10)
)
_BY_TEXT: dict[str, Space] = {space: space for space in SPACES}


def mask_of(spaces: Iterable[Space]) -> int:
    return sum(space.bit for space in spaces)


def spaces_in(mask: int) -> list[Space]:
    spaces = []
    while mask:
        spaces.append(SPACES[(mask & -mask).bit_length() - 1])
        mask &= mask - 1
    return spaces


CORNERS = mask_of(space for space in SPACES if space.is_corner)


class Five(NamedTuple):
    """Five spaces in a row, which could become a sequence."""

    spaces: tuple[Space, ...]
    mask: int
    line: int
    """Its line's place in `LINES`."""
    start: int
    """How far along that line it begins."""

    def __str__(self) -> str:
        return f"{self.spaces[0]}-{self.spaces[-1]}"


def _lines() -> Iterable[tuple[Space, ...]]:
    grid = {(space.row, space.column): space for space in SPACES}
    for down, right in ((0, 1), (1, 0), (1, 1), (1, -1)):
        for row, column in grid:
            if (row - down, column - right) not in grid:
                steps = ((row + down * step, column + right * step) for step in range(10))
                line = tuple(grid[step] for step in steps if step in grid)
                if len(line) >= 5:
                    yield line


LINES = tuple(_lines())
"""The 42 rows, columns and diagonals that are long enough to hold a five."""
FIVES_IN_LINE = tuple(
    tuple(
        Five(line[start : start + 5], mask_of(line[start : start + 5]), number, start)
        for start in range(len(line) - 4)
    )
    for number, line in enumerate(LINES)
)
FIVES = tuple(five for fives in FIVES_IN_LINE for five in fives)


def _fives_through() -> Iterable[tuple[Five, ...]]:
    through: list[list[Five]] = [[] for _ in SPACES]
    for five in FIVES:
        for space in five.spaces:
            through[space.id].append(five)
    return map(tuple, through)


FIVES_THROUGH = tuple(_fives_through())
"""The fives that run through each space, by `space.id`."""
_BY_ENDS = {frozenset((five.spaces[0], five.spaces[-1])): five for five in FIVES}


def parse_five(text: str) -> Five:
    """The five between two ends, as in `b5-f5`; either end may come first."""
    ends = tidy(text).split("-") if isinstance(text, str) else []
    if len(ends) != 2:
        raise ValueError(f"{quote(text)} does not name a five; write its two ends, as in b5-f5")
    first, last = map(Space, ends)
    five = _BY_ENDS.get(frozenset((first, last)))
    if five is None:
        raise ValueError(f"{first}-{last} is not five spaces in a row")
    return five
