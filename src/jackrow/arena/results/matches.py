"""What a match and a round robin found. Tuples have an entry for each bot, in the order given."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from jackrow.arena.results import estimates, text
from jackrow.arena.results.estimates import Estimate
from jackrow.arena.results.tally import A_WIN, Forfeit, Tally
from jackrow.bots.failures import Cause
from jackrow.rules.house import HouseRules


@dataclass(frozen=True, repr=False)
class MatchResult:
    """What a match found.

    `print(result)` gives a table. Results are equal by value, leaving out the times.
    """

    bots: tuple[str, ...]
    players: int
    rules: HouseRules
    seed: int
    tally: Tally
    until_settled: bool = field(compare=False, default=False)

    @property
    def games(self) -> int:
        return self.tally.games

    @property
    def wins(self) -> tuple[int, ...]:
        return self.tally.wins

    @property
    def draws(self) -> int:
        return self.games - sum(self.wins)

    @property
    def stopped(self) -> int:
        """The draws that were games without an end, as "play on" allows."""
        return self.tally.stopped

    @property
    def turns(self) -> int:
        """The turns of all games together. A swap is no turn."""
        return self.tally.turns

    @property
    def moves(self) -> tuple[int, ...]:
        """How many moves each bot made, swaps and passes included."""
        return self.tally.moves

    @property
    def forfeits(self) -> tuple[int, ...]:
        return self.tally.forfeits

    @property
    def first_forfeits(self) -> tuple[Forfeit, ...]:
        """Up to 20 of each bot's earliest forfeits, and its first for any other cause."""
        return self.tally.first_forfeits

    @property
    def seconds(self) -> float:
        """The seconds from the start of the match to its end."""
        return self.tally.seconds

    @property
    def seconds_per_move(self) -> tuple[float, ...]:
        return tuple(
            spent / max(moves, 1) for spent, moves in zip(self.tally.thinking, self.moves, strict=True)
        )

    @property
    def win_rates(self) -> tuple[Estimate, ...]:
        """Each bot's wins as a share of all games."""
        return tuple(self._rate(bot, with_draws=True) for bot in range(len(self.bots)))

    @property
    def decided_rates(self) -> tuple[Estimate, ...]:
        """Each bot's wins as a share of the games that had a winner."""
        return tuple(self._rate(bot, with_draws=False) for bot in range(len(self.bots)))

    @property
    def rates_without_luck(self) -> tuple[Estimate, ...]:
        """Other estimates of `win_rates`, with narrower intervals. Empty unless they were asked for."""
        return tuple(
            estimates.mean_rate(wins / A_WIN, squares / A_WIN**2, self.tally.deals.total(), len(self.bots))
            for wins, squares in zip(self.tally.earned, self.tally.earned_squares, strict=True)
        )

    @property
    def better(self) -> int | None:
        """The place of the better of two bots, or None while the games don't tell."""
        return estimates.better(self.tally.deals) if len(self.bots) == 2 else None

    def _rate(self, bot: int, with_draws: bool) -> Estimate:
        deals = [
            (wins[bot], len(wins) if with_draws else sum(wins), n) for wins, n in self.tally.deals.items()
        ]
        return estimates.rate(self.wins[bot], self.games if with_draws else sum(self.wins), deals)

    def __str__(self) -> str:
        return text.match_text(self)

    def __repr__(self) -> str:
        score = ", ".join(f"{name} {wins}" for name, wins in zip(self.bots, self.wins, strict=True))
        return f"<match of {self.games} games: {score}, drawn {self.draws}>"


class Standing(NamedTuple):
    """One bot's totals over a round robin."""

    bot: str
    rating: Estimate
    games: int
    wins: int
    draws: int
    forfeits: int
    seconds_per_move: float
    causes: Counter[Cause]
    first_forfeits: dict[Cause, tuple[MatchResult, Forfeit]]


@dataclass(frozen=True, repr=False)
class RoundRobinResult:
    """What a round robin found: its matches and the bots' ratings. `print(result)` gives the standings."""

    bots: tuple[str, ...]
    matches: tuple[MatchResult, ...]
    skipped: tuple[tuple[str, str], ...] = ()
    """Each entry that could not play, has gone or is no bot, with the reason."""
    games_each: int = field(compare=False, default=0)
    """How many games each match is to have."""

    @property
    def is_finished(self) -> bool:
        return all(
            one.games >= self.games_each or (one.until_settled and one.better is not None)
            for one in self.matches
        )

    @cached_property
    def ratings(self) -> tuple[Estimate, ...]:
        """Each bot's Elo rating, with a mean of 0: 100 points more win 64% of games between two sides."""
        tables = [(list(map(self.bots.index, one.bots)), one.wins, one.draws) for one in self.matches]
        return estimates.ratings(len(self.bots), tables)

    @property
    def standings(self) -> list[Standing]:
        """Each bot's totals, best first."""
        ranked = sorted(
            zip(self.bots, self.ratings, strict=True), key=lambda entry: -round(entry[1].value, 6)
        )
        played = matches_by_bot(self)
        return [_standing(bot, rating, played[bot]) for bot, rating in ranked]

    def __str__(self) -> str:
        return text.round_robin_text(self)

    def __repr__(self) -> str:
        return f"<round robin of {len(self.matches)} matches: {', '.join(self.bots)}>"


def matches_by_bot(result: RoundRobinResult) -> dict[str, list[tuple[MatchResult, int]]]:
    """Each bot's matches, with its place in each."""
    played = defaultdict(list)
    for one in result.matches:
        for place, bot in enumerate(one.bots):
            played[bot].append((one, place))
    return played


def places_of(standings: list[Standing]) -> list[int]:
    """Each standing's place, from 1. Equal ratings share one, or a bot's name would decide its prize."""
    values = [round(each.rating.value, 6) for each in standings]
    return [values.index(value) + 1 for value in values]


def _standing(bot: str, rating: Estimate, played: list[tuple[MatchResult, int]]) -> Standing:
    causes: Counter[Cause] = Counter()
    firsts: dict[Cause, tuple[MatchResult, Forfeit]] = {}
    for one, place in played:
        causes.update({cause: count for (who, cause), count in one.tally.causes.items() if who == place})
        for forfeit in one.first_forfeits:
            if forfeit.bot == place:
                firsts.setdefault(forfeit.cause, (one, forfeit))
    moves = sum(one.moves[place] for one, place in played)
    return Standing(
        bot,
        rating,
        games=sum(one.games for one, _ in played),
        wins=sum(one.wins[place] for one, place in played),
        draws=sum(one.draws for one, _ in played),
        forfeits=causes.total(),
        seconds_per_move=sum(one.tally.thinking[place] for one, place in played) / max(moves, 1),
        causes=causes,
        first_forfeits=firsts,
    )
