"""The counts that games add up to. Tuples have an entry for each bot, in the order given."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from operator import add
from typing import Self

from jackrow.bots.failures import Cause
from jackrow.rules.game import View
from jackrow.rules.house import HouseRules

FORFEITS_KEPT = 20
A_WIN = 10**6
"""One win in the units that luck is counted in. They are whole, so that a sum is the same in any order."""


@dataclass(frozen=True)
class Forfeit:
    """A game that a bot lost by raising an error, giving no legal move, breaking a limit or crashing."""

    game: int
    """The game's number. `match(..., first=game, games=1)` plays it again."""
    bot: int
    """Its place among the match's bots."""
    message: str
    view: View
    """The view that the bot was given."""
    traceback: str = field(compare=False, repr=False)
    """An error's traceback. For a process that was lost or ended, it is the last that the bot printed."""
    cause: Cause = "error"
    """`error`, `illegal`, `time`, `memory` or `crash`."""


@dataclass(frozen=True, kw_only=True)
class Tally:
    """The counts of some games.

    Tallies give the same sum in any order, so the workers can't alter a result.
    """

    games: int = 0
    turns: int = 0
    stopped: int = 0
    wins: tuple[int, ...]
    moves: tuple[int, ...]
    forfeits: tuple[int, ...]
    first_forfeits: tuple[Forfeit, ...] = ()
    deals: Counter[tuple[int, ...]] = field(default_factory=Counter, hash=False)
    """How many whole deals ended with each tuple of wins."""
    causes: Counter[tuple[int, Cause]] = field(default_factory=Counter, hash=False)
    """How often each bot forfeited for each cause."""
    earned: tuple[int, ...]
    """Each bot's wins less its luck, over the whole deals. Empty unless that was asked for."""
    earned_squares: tuple[int, ...]
    seconds: float = field(compare=False, default=0.0)
    thinking: tuple[float, ...] = field(compare=False)
    slowest: tuple[float, ...] = field(compare=False)
    """The most that a move was charged."""
    megabytes: tuple[float, ...] = field(compare=False)

    @classmethod
    def empty(cls, sides: int, weighs_luck: bool) -> Self:
        zeros = (0,) * sides
        counts = dict.fromkeys(("wins", "moves", "forfeits", "thinking", "slowest", "megabytes"), zeros)
        return cls(**counts, earned=zeros * weighs_luck, earned_squares=zeros * weighs_luck)  # type: ignore[arg-type]

    def __add__(self, other: "Tally") -> "Tally":
        return Tally(
            games=self.games + other.games,
            turns=self.turns + other.turns,
            stopped=self.stopped + other.stopped,
            wins=tuple(map(add, self.wins, other.wins)),
            moves=tuple(map(add, self.moves, other.moves)),
            forfeits=tuple(map(add, self.forfeits, other.forfeits)),
            first_forfeits=_earliest(self.first_forfeits + other.first_forfeits, FORFEITS_KEPT),
            deals=self.deals + other.deals,
            causes=self.causes + other.causes,
            earned=tuple(map(add, self.earned, other.earned)),
            earned_squares=tuple(map(add, self.earned_squares, other.earned_squares)),
            seconds=self.seconds + other.seconds,
            thinking=tuple(map(add, self.thinking, other.thinking)),
            slowest=tuple(map(max, self.slowest, other.slowest)),
            megabytes=tuple(map(max, self.megabytes, other.megabytes)),
        )

    def trimmed(self, rules: HouseRules, kept: int = FORFEITS_KEPT) -> Self:
        """A copy with fewer forfeits, whose views share one board, which is most of a view's size."""
        forfeits = _earliest(self.first_forfeits, kept)
        shared = (replace(each, view=replace(each.view, rules=rules)) for each in forfeits)
        return replace(self, first_forfeits=tuple(shared))


def _earliest(forfeits: Iterable[Forfeit], most: int) -> tuple[Forfeit, ...]:
    """Keeps each bot's earliest `most` forfeits, and its first for any other cause."""
    seen: Counter[object] = Counter()
    kept = []
    for forfeit in sorted(forfeits, key=lambda one: (one.game, one.bot)):
        seen.update([forfeit.bot, (forfeit.bot, forfeit.cause)])
        if seen[forfeit.bot] <= most or seen[forfeit.bot, forfeit.cause] == 1:
            kept.append(forfeit)
    return tuple(kept)
