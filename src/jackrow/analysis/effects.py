"""What a move does to the lines on the board, in the terms that players use."""

from collections import Counter
from dataclasses import dataclass

from jackrow.rules.moves import Move
from jackrow.rules.spaces import CORNERS, Space, spaces_in
from jackrow.rules.view import View


@dataclass(frozen=True)
class Lines:
    """One side's standing. Only fives that it could still score are counted."""

    sequences: int
    finishers: frozenset[Space]
    """The free spaces that would complete a sequence: each is the gap in a four."""
    threes: int
    twos: int
    ones: int


@dataclass(frozen=True)
class Effect:
    view: View
    move: Move
    before: tuple[Lines, ...]
    """By side, like `after`."""
    after: tuple[Lines, ...]

    @classmethod
    def of(cls, view: View, move: Move) -> "Effect":
        return cls(view, move, _all_lines(view), _all_lines(view.after(move)))

    @property
    def own(self) -> Lines:
        return self.after[self.view.side]

    @property
    def opponents(self) -> list[int]:
        """In the order in which they move next."""
        return [(self.view.side + step) % self.view.sides for step in range(1, self.view.sides)]

    @property
    def wins(self) -> bool:
        return self.own.sequences >= self.view.sequences_to_win

    @property
    def scores(self) -> bool:
        return self.own.sequences > self.before[self.view.side].sequences

    @property
    def new_finishers(self) -> frozenset[Space]:
        return self.own.finishers - self.before[self.view.side].finishers

    @property
    def can_finish(self) -> bool:
        """Whether a card left in the hand fills the gap of a four that this move made."""
        kept = list(self.view.hand)
        if self.move.card:
            kept.remove(self.move.card)
        return any(self.view.board.card_at(space) in kept for space in self.new_finishers)


def _all_lines(view: View) -> tuple[Lines, ...]:
    return tuple(_lines(view, side) for side in range(view.sides))


def _lines(view: View, side: int) -> Lines:
    fives = view.open_fives(side=side)
    gaps = {five.mask & ~(view.masks[side] | CORNERS) for five, chips in fives if chips == 4}
    counts = Counter(chips for _, chips in fives)
    made = sum(sequence.side == side for sequence in view.sequences)
    return Lines(made, frozenset(spaces_in(sum(gaps))), counts[3], counts[2], counts[1])
