"""Win rates and ratings, with their 95% intervals."""

import math
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

_Z = 1.959964
_ELO = 400 / math.log(10)
_STAKES = (0.025, 0.05, 0.1, 0.2, 0.4, 0.8)
_RISK = 0.05


class Estimate(NamedTuple):
    """A measured value, and its 95% interval."""

    value: float
    low: float
    high: float


def rate(wins: int, games: int, deals: Iterable[tuple[int, int, int]]) -> Estimate:
    """A win rate with Wilson's interval, narrowed or widened by how alike one deal's games turned out.

    `deals` holds (wins, games, how many deals ended so).
    """
    if not games:
        return Estimate(0.0, 0.0, 1.0)
    share = wins / games
    # Both variances start at 2, so that a few deals say little, and deals that all split prove no certainty.
    seen = if_independent = 2.0
    for won, played, count in sorted(deals):
        seen += count * (won - share * played) ** 2
        if_independent += count * played * share * (1 - share)
    pull = _Z**2 / (games * if_independent / seen)
    middle = (share + pull / 2) / (1 + pull)
    margin = math.sqrt(pull * share * (1 - share) + pull**2 / 4) / (1 + pull)
    return Estimate(share, middle - margin if wins else 0.0, middle + margin if wins < games else 1.0)


def mean_rate(wins: float, squares: float, deals: int, sides: int) -> Estimate:
    """Estimates a rate from the sum over the deals of fractional wins, and the sum of their squares."""
    if not deals:
        return Estimate(0.0, 0.0, 1.0)
    # As in `rate`, the scatter starts above zero, so that a few deals say little.
    share, margin = wins / deals / sides, _Z * math.sqrt(0.25 + squares - wins**2 / deals) / deals / sides
    return Estimate(*(min(max(each, 0.0), 1.0) for each in (share, share - margin, share + margin)))


def better(deals: Mapping[tuple[int, ...], int]) -> int | None:
    """Which of two bots wins more, once that is clear. `deals` counts the deals that ended with each score.

    A gambler bets on every deal, with the money split between both bots and several stakes. Between equal
    bots each bet is fair, so the money ever grows twentyfold with a chance of at most 5% (Ville's
    inequality), however often one looks.
    """
    leads = [((first - second) / 2, count) for (first, second), count in deals.items()]
    stakes = [sign * stake for stake in _STAKES for sign in (1, -1)]
    growth = {stake: sum(count * math.log1p(stake * lead) for lead, count in leads) for stake in stakes}
    money = sum(math.exp(min(each, 100)) for each in growth.values()) / len(stakes)
    return int(max(growth, key=growth.__getitem__) < 0) if money >= 1 / _RISK else None


def next_look(deals: int) -> int:
    """After how many deals to ask `better` again."""
    return deals + max(4, deals // 16)


def ratings(count: int, tables: Iterable[tuple[Sequence[int], Sequence[int], int]]) -> tuple[Estimate, ...]:
    """Bradley-Terry strengths on the Elo scale, with a mean of 0, from each table's (bots, wins, draws).

    A draw is shared. Each table gets one more, which keeps a bot that never lost finite.
    """
    import numpy as np

    points = []
    for bots, wins, draws in tables:
        points.append(np.zeros(count))
        points[-1][list(bots)] = np.array(wins) + (draws + 1) / len(bots)
    scored = np.array(points)
    games = scored.sum(axis=1, keepdims=True)
    strengths = np.zeros(count)
    for _ in range(200):  # Newton's method, with short steps so that it can't overshoot.
        chances = np.where(scored > 0, np.exp(strengths), 0.0)
        chances /= chances.sum(axis=1, keepdims=True)
        expected = games * chances
        information = np.diag(expected.sum(axis=0)) - expected.T @ chances
        covariance = np.linalg.inv(information + 1 / count) - 1 / count  # Given that the mean is fixed.
        step = covariance @ (scored - expected).sum(axis=0)
        strengths += step / max(1, np.abs(step).max())
        if np.abs(step).max() < 1e-9:
            break
    values, margins = _ELO * strengths, _ELO * _Z * np.sqrt(np.diag(covariance))
    return tuple(Estimate(*row) for row in np.array([values, values - margins, values + margins]).T.tolist())
