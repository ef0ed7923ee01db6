"""The chips and sequences on the board."""

from collections.abc import Mapping
from functools import reduce
from operator import or_
from types import MappingProxyType
from typing import NamedTuple

from jackrow.rules.house import HouseRules
from jackrow.rules.sequences import Option, Sequence, has_five, options_by_line, overlap
from jackrow.rules.spaces import CORNERS, SPACES, Five, Space


class Position(NamedTuple):
    """The chips and sequences on the board.

    It is immutable, so views share it and an undo points back at it.
    """

    masks: tuple[int, ...]
    """Each side's chips as a set of spaces, without the corners."""
    covered: int
    sequences: tuple[Sequence, ...]

    @property
    def chips(self) -> Mapping[Space, int]:
        return MappingProxyType(
            {
                space: side
                for space in SPACES
                if self.covered & space.bit
                for side, mask in enumerate(self.masks)
                if mask & space.bit
            }
        )

    def fives_of(self, side: int) -> list[Five]:
        return [sequence.five for sequence in self.sequences if sequence.side == side]

    def removable(self, side: int, rules: HouseRules) -> int:
        """The spaces whose chips this side's one-eyed jack may take."""
        opposing = self.covered & ~self.masks[side]
        if rules.breakable:
            return opposing
        return opposing & ~reduce(or_, (sequence.five.mask for sequence in self.sequences), 0)

    def options(self, side: int, space: Space, rules: HouseRules) -> list[list[Option]]:
        """The ways in which a chip on this free space would score, line by line."""
        mine = self.masks[side]
        own = mine | space.bit | CORNERS
        if not has_five(own, space):
            return []
        return options_by_line(space, own, self.covered & ~mine, self.fives_of(side), rules.nine_is_two)

    def with_chip(self, side: int, space: Space) -> "Position":
        masks = list(self.masks)
        masks[side] |= space.bit
        # Twice as fast as Position(), and nearly every move comes here.
        return tuple.__new__(Position, (tuple(masks), self.covered | space.bit, self.sequences))

    def with_sequences(self, side: int, fives: list[Five]) -> "Position":
        # Only "nine is two" makes a five over an earlier sequence, which then gives way.
        kept = tuple(
            old
            for old in self.sequences
            if old.side != side or not any(overlap(old.five, five) for five in fives)
        )
        return self._replace(sequences=kept + tuple(Sequence(side, five) for five in fives))

    def without_chip(self, space: Space) -> "Position":
        return Position(
            tuple([mask & ~space.bit for mask in self.masks]),
            self.covered & ~space.bit,
            tuple([whole for whole in self.sequences if not whole.five.mask & space.bit]),
        )
