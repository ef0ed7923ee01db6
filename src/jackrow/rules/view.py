"""All that one seat may know."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from itertools import product
from typing import NamedTuple

from jackrow.rules import legality
from jackrow.rules.board import Board
from jackrow.rules.cards import PACKS, Card
from jackrow.rules.drawing import draw_board
from jackrow.rules.house import HouseRules
from jackrow.rules.moves import Move, naming
from jackrow.rules.position import Position
from jackrow.rules.sequences import Sequence
from jackrow.rules.spaces import Space


class Ply(NamedTuple):
    """A move as the whole table saw it."""

    seat: int
    move: Move
    """Names its fives whenever there was a choice."""
    sequences: tuple[Sequence, ...]
    """Those that it made."""
    reshuffled: bool
    """Whether the draw after it needed a new pile."""


@dataclass(frozen=True, repr=False)
class View:
    """One seat's knowledge: immutable, picklable and equal by value. `game.view(seat)` makes it."""

    seat: int
    sides: int
    rules: HouseRules
    hand: tuple[Card, ...]
    hand_sizes: tuple[int, ...]
    discards: tuple[Card, ...]
    pile_size: int
    turn: int
    swapped: bool
    """Whether the seat to move has used this turn's swap."""
    passes: int
    """How many seats have passed in a row."""
    is_over: bool
    winner: int | None
    history: tuple[Ply, ...]
    _position: Position

    @property
    def players(self) -> int:
        return len(self.hand_sizes)

    @property
    def side(self) -> int:
        return self.seat % self.sides

    @property
    def board(self) -> Board:
        return self.rules.board

    @property
    def sequences_to_win(self) -> int:
        return self.rules.needed(self.sides)

    @property
    def chips(self) -> Mapping[Space, int]:
        return self._position.chips

    @property
    def sequences(self) -> tuple[Sequence, ...]:
        return self._position.sequences

    @property
    def unseen(self) -> tuple[Card, ...]:
        """The cards in the pile and the other hands, sorted: which is where is not known."""
        return tuple((Counter(PACKS) - Counter(self.hand + self.discards)).elements())

    def legal_moves(self) -> list[Move]:
        """Each distinct move once, with no five named; empty out of turn."""
        if self.is_over or self.turn != self.seat:
            return []
        return legality.legal_moves(self.hand, self.side, self.swapped, self._position, self.rules)

    def choices(self, move: str) -> list[Move]:
        """A legal move with its fives named in each possible way, the default first.

        Empty if the move makes no sequence.
        """
        move = move if isinstance(move, Move) else Move(move)
        if move.kind != "place" or move.space is None:
            return []
        lines = self._position.options(self.side, move.space, self.rules)
        return [naming(move, sum(options, ())) for options in product(*lines)] if lines else []

    def __str__(self) -> str:
        return f"{draw_board(self.board, self._position)}\nSeat {self.seat} holds {' '.join(self.hand)}"

    def __repr__(self) -> str:
        return f"<view of seat {self.seat} after {len(self.history)} moves: {' '.join(self.hand)}>"
