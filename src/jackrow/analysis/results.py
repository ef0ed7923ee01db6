"""A review's parts. They hold plain data only, so `dataclasses.asdict` gives the JSON form.

Chances run from 0 to 1, and seats and sides count from 0.
"""

from dataclasses import dataclass, field
from typing import Literal

from jackrow.analysis.hints import Hint
from jackrow.analysis.reasons import Reason

Ending = Literal["rules", "resignation", "forfeit"]


@dataclass(frozen=True)
class FixedFive:
    """A sequence on the board."""

    side: int
    spaces: tuple[str, ...]


@dataclass(frozen=True)
class Option(Hint):
    """A move that its player could have made."""

    fault: Reason | None = None
    """What it would lack beside the best, unless it is as good."""


@dataclass(frozen=True)
class Step:
    """The whole table after `ply` moves, and the move that led there."""

    ply: int
    seat: int | None
    """Who moved. None before the first move, like `move`."""
    move: str | None
    space: str | None
    """Where a chip was placed or taken."""
    drawn: str | None
    turn: int
    hands: tuple[tuple[str, ...], ...]
    chips: dict[str, int] = field(hash=False)
    sequences: tuple[FixedFive, ...]
    win_chances: tuple[float, ...]
    """Each side's chance of winning. What is left of 1 is the chance of a draw."""
    luck: float
    """What the card drawn was worth to the mover's side, beyond an average card of the pile."""
    loss: float
    """What the move gave away; 0 unless it was a mistake."""
    by: str | None = None
    """Who made the move, if not the seat's occupant: a stand-in, or whoever had the seat then."""
    options: tuple[Option, ...] = ()
    """The best few moves that the mover had, and the one made. Best first, by what they could see."""


@dataclass(frozen=True)
class Mistake:
    """A move that gave away win chance, with what was wrong and a better move."""

    ply: int
    """The move's number, from 1. The player chose it in the step before."""
    seat: int
    side: int
    move: str
    loss: float
    reason: Reason
    """What was wrong with `move`."""
    better: str
    better_space: str | None
    better_reason: Reason
    kind: str
    """The family that its reason belongs to: one of `reasons.KINDS`."""
    good: tuple[str, ...]
    """Every move that is about as good as `better`, which is the first."""
    by: str | None
    """Who made the move, if not the seat's occupant, as in `Step`."""

    def is_against(self, seat: int) -> bool:
        """Whether this seat's occupant has something to learn from it."""
        return self.seat == seat and self.by is None


@dataclass(frozen=True)
class Draw:
    """A card that was drawn, and how lucky that was."""

    ply: int
    """The move after which the card was drawn."""
    seat: int
    card: str
    luck: float


@dataclass(frozen=True)
class SeatSummary:
    """How well a seat's occupant played, without the moves that others made in that seat."""

    seat: int
    moves: int
    """How many of their moves were a choice."""
    error: float
    """The win chance that their mistakes cost."""
    kinds: tuple[str, ...]
    """The kind of each mistake."""
    players: int
    sides: int


@dataclass(frozen=True)
class SideSummary:
    """Luck against skill, for one side."""

    side: int
    luck: float
    """The win chance that its cards brought, beyond average ones: the deal and every draw."""
    given_away: float
    """The win chance that its mistakes cost."""
    mistakes: int
    jacks: int
    """How many jacks it was dealt or drew."""
    jacks_expected: float


@dataclass(frozen=True)
class Review:
    """A whole game with its verdicts: each position's win chances, the mistakes, and the luck."""

    players: int
    sides: int
    names: tuple[str, ...]
    board: tuple[str | None, ...]
    """Each space's card, row by row; None in the corners."""
    result: str
    """How the game ended, as in `Record.result`."""
    winner: int | None
    noise: float
    """A move that loses less than this is no mistake, unless it misses a win or leaves one open."""
    steps: tuple[Step, ...]
    """Each position from the deal on; a very long game is reviewed from `steps[0].ply` on."""
    mistakes: tuple[Mistake, ...]
    """Every mistake, in the order played."""
    summary: tuple[SideSummary, ...]
    version: str
    """The version of the method and the weights that gave these verdicts."""
    ending: Ending | None
    """What ended the game. None if it is unfinished."""
    resigned: tuple[int, ...]
    """The sides that gave up."""
    seats: tuple[SeatSummary, ...]
    draws: tuple[Draw, ...]
    """Each side's few luckiest and unluckiest draws, in the order played."""
