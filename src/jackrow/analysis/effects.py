"""What a move does to the lines on the board, in the terms that players use."""

from dataclasses import dataclass

from jackrow.rules.moves import Move
from jackrow.rules.position import Position
from jackrow.rules.sequences import choose, overlap
from jackrow.rules.spaces import CORNERS, FIVES, SPACES, Space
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
        return cls(view, move, _all_lines(view._position), _all_lines(_position_after(view, move)))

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


def _position_after(view: View, move: Move) -> Position:
    position = view._position
    if move.space is None:
        return position
    if move.kind == "remove":
        return position.without_chip(move.space)
    fives = choose(position.options(view.side, move.space, view.rules), move.fives)
    return position.with_chip(view.side, move.space).with_sequences(view.side, fives)


def _all_lines(position: Position) -> tuple[Lines, ...]:
    return tuple(_lines(position, side) for side in range(len(position.masks)))


def _lines(position: Position, side: int) -> Lines:
    own, made = position.masks[side] | CORNERS, position.fives_of(side)
    gaps = [
        five.mask & ~own
        for five in FIVES
        if not five.mask & position.covered & ~own and not any(overlap(five, old) for old in made)
    ]
    sizes = [gap.bit_count() for gap in gaps]
    finishers = frozenset(SPACES[gap.bit_length() - 1] for gap in gaps if gap.bit_count() == 1)
    return Lines(len(made), finishers, sizes.count(2), sizes.count(3), sizes.count(4))
