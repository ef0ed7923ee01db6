"""What a match and a round robin found. Tuples have an entry for each bot, in the order given."""

from collections import Counter
from dataclasses import dataclass, field, replace
from operator import add
from typing import Self

from jackrow.arena import estimates, reports
from jackrow.arena.estimates import Estimate
from jackrow.rules.house import HouseRules
from jackrow.rules.view import View

FORFEITS_KEPT = 20


@dataclass(frozen=True)
class Forfeit:
    """A bot raised, or chose an illegal move."""

    game: int
    """`match(..., first=game, games=1)` plays it again."""
    bot: int
    """Its place among the match's bots."""
    message: str
    view: View
    """What it was given."""
    traceback: str = field(compare=False, repr=False)
    """Empty after an illegal move."""


@dataclass(frozen=True, kw_only=True, repr=False)
class MatchResult:
    """Equal by value, leaving out the times. `print(result)` gives a table."""

    bots: tuple[str, ...]
    players: int
    rules: HouseRules
    seed: int
    games: int
    wins: tuple[int, ...]
    turns: int
    """Over all games. A swap is no turn."""
    moves: tuple[int, ...]
    """Swaps and passes included."""
    stopped: int
    """The draws that were games without an end, as "play on" allows."""
    forfeits: tuple[int, ...]
    first_forfeits: tuple[Forfeit, ...]
    """The earliest 20 of each bot."""
    seconds: float = field(compare=False, default=0.0)
    """From the start of the match to its end."""
    _thinking: tuple[float, ...] = field(compare=False)
    _deals: Counter[tuple[int, ...]] = field(hash=False)
    """How many whole deals ended with each tuple of wins."""

    @property
    def draws(self) -> int:
        return self.games - sum(self.wins)

    @property
    def win_rates(self) -> tuple[Estimate, ...]:
        """Of all games."""
        return tuple(self._rate(bot, with_draws=True) for bot in range(len(self.bots)))

    @property
    def decided_rates(self) -> tuple[Estimate, ...]:
        """Of the games that had a winner."""
        return tuple(self._rate(bot, with_draws=False) for bot in range(len(self.bots)))

    @property
    def seconds_per_move(self) -> tuple[float, ...]:
        return tuple(spent / max(moves, 1) for spent, moves in zip(self._thinking, self.moves, strict=True))

    def _rate(self, bot: int, with_draws: bool) -> Estimate:
        deals = [(wins[bot], len(wins) if with_draws else sum(wins), n) for wins, n in self._deals.items()]
        return estimates.rate(self.wins[bot], self.games if with_draws else sum(self.wins), deals)

    def _plus(self, other: Self) -> Self:
        """Parts give the same whole in any order, which is why the workers make no difference."""
        forfeits = sorted(self.first_forfeits + other.first_forfeits, key=lambda one: (one.game, one.bot))
        seen: Counter[int] = Counter()
        kept = []
        for forfeit in forfeits:
            seen[forfeit.bot] += 1
            if seen[forfeit.bot] <= FORFEITS_KEPT:
                kept.append(forfeit)
        return replace(
            self,
            games=self.games + other.games,
            wins=tuple(map(add, self.wins, other.wins)),
            turns=self.turns + other.turns,
            moves=tuple(map(add, self.moves, other.moves)),
            stopped=self.stopped + other.stopped,
            forfeits=tuple(map(add, self.forfeits, other.forfeits)),
            first_forfeits=tuple(kept),
            _thinking=tuple(map(add, self._thinking, other._thinking)),
            _deals=self._deals + other._deals,
        )

    def __str__(self) -> str:
        return reports.match_text(self)

    def __repr__(self) -> str:
        score = ", ".join(f"{name} {wins}" for name, wins in zip(self.bots, self.wins, strict=True))
        return f"<match of {self.games} games: {score}, drawn {self.draws}>"


@dataclass(frozen=True, repr=False)
class RoundRobinResult:
    """`print(result)` gives the standings."""

    bots: tuple[str, ...]
    matches: tuple[MatchResult, ...]

    @property
    def ratings(self) -> tuple[Estimate, ...]:
        """On the Elo scale with a mean of 0: 100 points more win 64% of games between two sides."""
        tables = [(list(map(self.bots.index, one.bots)), one.wins, one.draws) for one in self.matches]
        return estimates.ratings(len(self.bots), tables)

    def __str__(self) -> str:
        return reports.round_robin_text(self)

    def __repr__(self) -> str:
        return f"<round robin of {len(self.matches)} matches: {', '.join(self.bots)}>"
