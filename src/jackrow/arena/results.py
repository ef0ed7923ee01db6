"""What a match and a round robin found. Tuples have an entry for each bot, in the order given."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from operator import add
from typing import NamedTuple, Self

from jackrow.arena import estimates
from jackrow.arena.estimates import Estimate
from jackrow.arena.figures import duration, interval, table
from jackrow.bots.failures import Cause
from jackrow.records.names import clean_name
from jackrow.records.values import write_rules
from jackrow.rules.board import STANDARD_BOARD
from jackrow.rules.house import STANDARD_RULES, HouseRules
from jackrow.rules.view import View

FORFEITS_KEPT = 20
A_WIN = 10**6
"""Luck is counted in whole parts of a win, so that its sum is the same in any order."""
_MATCHES_LISTED = 45
"""Those of ten bots. A class has a thousand."""


@dataclass(frozen=True)
class Forfeit:
    """A bot raised, chose no legal move, broke a limit, or lost its process."""

    game: int
    """`match(..., first=game, games=1)` plays it again."""
    bot: int
    """Its place among the match's bots."""
    message: str
    view: View
    """What it was given."""
    traceback: str = field(compare=False, repr=False)
    """After an error. For a process that was lost or ended, it is the last that the bot printed."""
    cause: Cause = "error"
    """`error`, `illegal`, `time`, `memory` or `crash`."""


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
    """The earliest 20 of each bot, and its first for any other cause."""
    seconds: float = field(compare=False, default=0.0)
    """From the start of the match to its end."""
    _thinking: tuple[float, ...] = field(compare=False)
    _deals: Counter[tuple[int, ...]] = field(hash=False)
    """How many whole deals ended with each tuple of wins."""
    _causes: Counter[tuple[int, Cause]] = field(hash=False)
    """How often each bot forfeited for each cause."""
    _slowest: tuple[float, ...] = field(compare=False)
    _megabytes: tuple[float, ...] = field(compare=False)
    _earned: tuple[int, ...] = ()
    """Each bot's wins less its luck, over the whole deals. Empty unless that was asked for."""
    _earned_squares: tuple[int, ...] = ()
    _until_settled: bool = field(compare=False, default=False)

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
    def rates_without_luck(self) -> tuple[Estimate, ...]:
        """Other estimates of `win_rates`, with narrower intervals. Empty unless they were asked for."""
        return tuple(
            estimates.mean_rate(wins / A_WIN, squares / A_WIN**2, self._deals.total(), len(self.bots))
            for wins, squares in zip(self._earned, self._earned_squares, strict=True)
        )

    @property
    def seconds_per_move(self) -> tuple[float, ...]:
        return tuple(spent / max(moves, 1) for spent, moves in zip(self._thinking, self.moves, strict=True))

    @property
    def better(self) -> int | None:
        """The place of the better of two bots, or None while the games don't tell."""
        return estimates.better(self._deals) if len(self.bots) == 2 else None

    def _rate(self, bot: int, with_draws: bool) -> Estimate:
        deals = [(wins[bot], len(wins) if with_draws else sum(wins), n) for wins, n in self._deals.items()]
        return estimates.rate(self.wins[bot], self.games if with_draws else sum(self.wins), deals)

    def _plus(self, other: Self) -> Self:
        """Parts give the same whole in any order, which is why the workers make no difference."""
        forfeits = sorted(self.first_forfeits + other.first_forfeits, key=lambda one: (one.game, one.bot))
        seen: Counter[object] = Counter()
        kept = []
        for forfeit in forfeits:
            seen.update([forfeit.bot, (forfeit.bot, forfeit.cause)])
            if seen[forfeit.bot] <= FORFEITS_KEPT or seen[forfeit.bot, forfeit.cause] == 1:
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
            _causes=self._causes + other._causes,
            _slowest=tuple(map(max, self._slowest, other._slowest)),
            _megabytes=tuple(map(max, self._megabytes, other._megabytes)),
            _earned=tuple(map(add, self._earned, other._earned)),
            _earned_squares=tuple(map(add, self._earned_squares, other._earned_squares)),
        )

    def _with_forfeits(self, forfeits: Iterable[Forfeit]) -> Self:
        """Their views get to share one board, which is most of a view's size."""
        shared = (replace(each, view=replace(each.view, rules=self.rules)) for each in forfeits)
        return replace(self, first_forfeits=tuple(shared))

    def __str__(self) -> str:
        return _match_text(self)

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
    """`print(result)` gives the standings."""

    bots: tuple[str, ...]
    matches: tuple[MatchResult, ...]
    skipped: tuple[tuple[str, str], ...] = ()
    """Each entry that could not play, with the reason."""
    _games: int = field(compare=False, default=0)
    """What each match is to have."""

    @property
    def is_finished(self) -> bool:
        return all(
            one.games >= self._games or (one._until_settled and one.better is not None)
            for one in self.matches
        )

    @property
    def _conditions(self) -> str:
        """Of each match, in words."""
        return _conditions(self.matches[0], self._games or self.matches[0].games)

    @property
    def standings(self) -> list[Standing]:
        """Best first."""
        ranked = sorted(
            zip(self.bots, self.ratings, strict=True), key=lambda entry: -round(entry[1].value, 6)
        )
        return [_standing(bot, rating, self.matches) for bot, rating in ranked]

    @property
    def _places(self) -> list[int]:
        """Of the standings. Equal ratings share one, or a bot's name would decide its prize."""
        values = [round(each.rating.value, 6) for each in self.standings]
        return [values.index(value) + 1 for value in values]

    @property
    def ratings(self) -> tuple[Estimate, ...]:
        """On the Elo scale with a mean of 0: 100 points more win 64% of games between two sides."""
        tables = [(list(map(self.bots.index, one.bots)), one.wins, one.draws) for one in self.matches]
        return estimates.ratings(len(self.bots), tables)

    def __str__(self) -> str:
        return _round_robin_text(self)

    def __repr__(self) -> str:
        return f"<round robin of {len(self.matches)} matches: {', '.join(self.bots)}>"


def _standing(bot: str, rating: Estimate, matches: tuple[MatchResult, ...]) -> Standing:
    played = [(one, one.bots.index(bot)) for one in matches if bot in one.bots]
    causes: Counter[Cause] = Counter()
    firsts: dict[Cause, tuple[MatchResult, Forfeit]] = {}
    for one, place in played:
        causes.update({cause: count for (who, cause), count in one._causes.items() if who == place})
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
        seconds_per_move=sum(one._thinking[place] for one, place in played) / max(moves, 1),
        causes=causes,
        first_forfeits=firsts,
    )


def _match_text(result: MatchResult) -> str:
    columns = {
        "Bot": result.bots,
        "Wins": [f"{wins:,}" for wins in result.wins],
        "Rate": [f"{rate.value:.1%}" for rate in result.win_rates],
        "95% interval": [interval(rate) for rate in result.win_rates],
    }
    if result.rates_without_luck and result._deals:
        columns["Without luck"] = [
            f"{rate.value:.1%} ({interval(rate)})" for rate in result.rates_without_luck
        ]
    if result.draws * 50 > result.games > result.draws:
        columns["Of decided games"] = [
            f"{rate.value:.1%} ({interval(rate)})" for rate in result.decided_rates
        ]
    if any(result.forfeits):
        columns["Forfeits"] = [f"{count:,}" for count in result.forfeits]
    columns["Per move"] = [duration(seconds) for seconds in result.seconds_per_move]
    games = max(result.games, 1)
    stopped = f", of which {result.stopped:,} stopped unfinished" if result.stopped else ""
    verdict = ""
    if result._until_settled and result.better is None:
        verdict = "\nNot settled: these games do not tell which bot is better."
    elif result._until_settled:
        verdict = f"\nSettled: {clean_name(result.bots[result.better or 0])} is better."
    return (
        f"{_conditions(result, result.games)}\n\n{table(columns)}\n\n"
        f"Draws: {result.draws:,} ({result.draws / games:.1%}){stopped}. "
        f"{result.turns / games:.1f} turns a game. Took {duration(result.seconds)}.{verdict}"
    )


def _round_robin_text(result: RoundRobinResult) -> str:
    ranked = result.standings
    standings = {
        "Bot": [each.bot for each in ranked],
        "Rating": [f"{round(each.rating.value):+}" for each in ranked],
        "95% interval": [f"{each.rating.low:+.0f} to {each.rating.high:+.0f}" for each in ranked],
    }
    if not result.is_finished:
        standings["Games"] = [f"{each.games:,}" for each in ranked]
    standings["Wins"] = [f"{each.wins:,}" for each in ranked]
    standings["Draws"] = [f"{each.draws:,}" for each in ranked]
    if any(each.forfeits for each in ranked):
        standings["Forfeits"] = [f"{each.forfeits:,}" for each in ranked]
    standings["Per move"] = [duration(each.seconds_per_move) for each in ranked]
    parts = [f"A round robin, each match of {result._conditions}", table(standings)]
    if len(result.matches) <= _MATCHES_LISTED and (played := [one for one in result.matches if one.games]):
        matches = {
            "Match": [" v ".join(one.bots) for one in played],
            "Wins": [" : ".join(f"{wins:,}" for wins in one.wins) for one in played],
            "First bot": [f"{one.win_rates[0].value:.1%}" for one in played],
            "95% interval": [interval(one.win_rates[0]) for one in played],
        }
        parts.append(table(matches))
    if result.skipped:
        parts.append("\n".join(f"Skipped {clean_name(bot)}: {reason}" for bot, reason in result.skipped))
    return "\n\n".join(parts)


def _conditions(result: MatchResult, count: int) -> str:
    teams = f" in {len(result.bots)} sides" if result.players > len(result.bots) else ""
    rules = "" if result.rules == STANDARD_RULES else f", rules: {write_rules(result.rules)}"
    board = "" if result.rules.board == STANDARD_BOARD else " on another board"
    games = "1 game" if count == 1 else f"{count:,} games"
    return f"{games}, {result.players} players{teams}, seed {result.seed}{rules}{board}"
