"""A player's skill over many games, as the win chance that they give away for each move."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from math import log, sqrt

from jackrow.analysis.judging import NOISE
from jackrow.analysis.results import SeatSummary

LEVELS = {"easy": 0.017, "medium": 0.0035, "hard": 0.0005}
"""What each bot gives away for each move, with two players: see benchmarks/progress.py."""
WINDOW = 10
_FEWEST_GAMES = 3
FEWEST_MOVES = 10
"""The fewest moves for a game to count, since anyone gets through an opening without a mistake."""


@dataclass(frozen=True)
class Progress:
    """A player's skill in their latest games, and how it has changed."""

    games: int
    error: float | None
    """The win chance that mistakes cost for each move, in the latest ten games."""
    margin: float | None
    """Half the 95% interval of `error`."""
    earlier: float | None
    """The same measure in the ten games before those."""
    trend: tuple[float, ...]
    """Each game's own `error`, oldest first."""
    level: str | None
    """The bot whose error is nearest. None until there are three games."""
    levels: dict[str, float] = field(hash=False)
    commonest: str | None
    """The kind of mistake that was made most often in the latest ten games."""
    commonest_count: int
    counted: int
    """How many games `error` is measured over: ten at most."""
    mistakes: int
    """How many mistakes were made in those games."""
    given_away: float
    """What those mistakes cost in all."""


def progress(games: Sequence[SeatSummary]) -> Progress:
    """Measures a player's skill from their own entry in each game's `Review.seats`, given oldest first."""
    games = [game for game in games if game.moves >= FEWEST_MOVES]
    latest, earlier = games[-WINDOW:], games[-2 * WINDOW : -WINDOW]
    error = _rate(latest) if latest else None
    is_enough = len(latest) >= _FEWEST_GAMES
    kinds = Counter(kind for game in reversed(latest) for kind in game.kinds)
    commonest, count = kinds.most_common(1)[0] if kinds else (None, 0)
    return Progress(
        games=len(games),
        error=error,
        margin=_margin(latest) if is_enough else None,
        earlier=_rate(earlier) if len(earlier) >= _FEWEST_GAMES else None,
        trend=tuple(_rate([game]) for game in games),
        level=_level(error) if is_enough and error is not None else None,
        levels=dict(LEVELS),
        commonest=commonest,
        commonest_count=count,
        counted=len(latest),
        mistakes=kinds.total(),
        given_away=round(sum((game.error for game in latest), 0.0), 4),
    )


def _rate(games: Sequence[SeatSummary]) -> float:
    return round(sum(game.error for game in games) / sum(game.moves for game in games), 5)


def _margin(games: Sequence[SeatSummary]) -> float:
    """Half the 95% interval of the error rate.

    Whole games are the samples, since one game's errors hang together. Equal games prove little, so the
    scatter is at least that of one more mistake.
    """
    rate, count = _rate(games), len(games)
    scatter = sum((game.error - rate * game.moves) ** 2 for game in games) * count / (count - 1)
    scatter = max(scatter, (2 * NOISE) ** 2)
    students_t = 1.96 + 2.4 / (count - 1) + 4.6 / (count - 1) ** 2
    return round(students_t * sqrt(scatter) / sum(game.moves for game in games), 5)


def _level(error: float) -> str:
    """The bot whose error is nearest by ratio, since each level's is several times the next one's."""
    return min(LEVELS, key=lambda level: abs(log(max(error, 1e-6) / LEVELS[level])))
