"""What a move does to the lines on the board, in the terms that players use."""

from dataclasses import dataclass
from functools import cached_property, lru_cache

from jackrow.rules.game import View
from jackrow.rules.moves import Move
from jackrow.rules.spaces import Five, Space
from jackrow.rules.threats import count_outs, fours


@dataclass(frozen=True)
class Lines:
    """One side's standing. Only fives that it could still score are counted."""

    sequences: tuple[Five, ...]
    fours: dict[Space, list[Five]]
    """The fives that lack one chip, by the free space that would complete them."""
    threes: tuple[Five, ...]
    twos: tuple[Five, ...]
    ones: tuple[Five, ...]


class Change:
    """Every side's lines, before and after one move."""

    def __init__(self, view: View, move: Move) -> None:
        self.view, self.move, self.view_after = view, move, view.after(move)
        self.before, self.after = _all_lines(view), _all_lines(self.view_after)
        self.had, self.own = self.before[view.side], self.after[view.side]

    @property
    def opponents(self) -> list[int]:
        """The other sides, in the order in which they move next."""
        return [(self.view.side + step) % self.view.sides for step in range(1, self.view.sides)]

    @property
    def wins(self) -> bool:
        return len(self.own.sequences) >= self.view.sequences_to_win

    @property
    def scores(self) -> bool:
        return len(self.own.sequences) > len(self.had.sequences)

    @property
    def makes_four(self) -> bool:
        return bool(self.own.fours.keys() - self.had.fours.keys())

    @cached_property
    def outs(self) -> int:
        """How many unseen cards would then give the mover's side a sequence."""
        return count_outs(self.view, self.own.fours)

    @cached_property
    def held(self) -> int:
        """How many cards left in the hand would then give the mover's side a sequence."""
        return count_outs(self.view, self.own.fours, self.view_after.hand)

    @property
    def spends_wild(self) -> bool:
        return bool(self.move.card and self.move.card.is_wild)

    @property
    def spends_remover(self) -> bool:
        return self.move.kind == "remove"


@lru_cache(maxsize=16)
def _all_lines(view: View) -> tuple[Lines, ...]:
    return tuple(_lines(view, side) for side in range(view.sides))


def _lines(view: View, side: int) -> Lines:
    by_chips: list[list[Five]] = [[] for _ in range(6)]
    for five, chips in view.open_fives(side=side):
        by_chips[chips].append(five)
    made = tuple(sequence.five for sequence in view.sequences if sequence.side == side)
    return Lines(made, fours(view, side), tuple(by_chips[3]), tuple(by_chips[2]), tuple(by_chips[1]))
