"""A review's parts. They hold plain data only, so `dataclasses.asdict` gives the JSON form.

Chances run from 0 to 1, and seats and sides count from 0.
"""

from dataclasses import dataclass, field

from jackrow.analysis.reasons import Reason


@dataclass(frozen=True)
class FixedFive:
    """A sequence on the board."""

    side: int
    spaces: tuple[str, ...]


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
    """By side. What is left of 1 is the chance of a draw."""
    luck: float
    """What the card drawn was worth to the mover's side, beyond an average card of the pile."""
    loss: float
    """What the move gave away; 0 unless it was a mistake."""


@dataclass(frozen=True)
class Mistake:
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
    """Dealt and drawn."""
    jacks_expected: float


@dataclass(frozen=True)
class Review:
    players: int
    sides: int
    names: tuple[str, ...]
    board: tuple[str | None, ...]
    """Each space's card, row by row; None in the corners."""
    result: str
    """As in `Record.result`."""
    winner: int | None
    noise: float
    """A move that loses no more than this is no mistake."""
    steps: tuple[Step, ...]
    """From the deal; a very long game is reviewed from `steps[0].ply` on."""
    mistakes: tuple[Mistake, ...]
    """Each side's few worst, in the order played."""
    summary: tuple[SideSummary, ...]
