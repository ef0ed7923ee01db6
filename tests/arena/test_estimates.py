import random
from collections import Counter

import numpy as np
import pytest

from jackrow.arena.results.estimates import better, next_look, rate, ratings


def test_without_pairs_the_interval_is_wilsons():
    assert rate(81, 263, []) == pytest.approx((0.308, 0.2553, 0.3662), abs=1e-4)
    assert rate(0, 20, []) == pytest.approx((0, 0, 0.1611), abs=1e-4)


def test_deals_that_always_split_narrow_the_interval_but_never_to_nothing():
    paired, unpaired = rate(100, 200, [(1, 2, 100)]), rate(100, 200, [])
    assert unpaired.low < 0.48 < paired.low < 0.495


@pytest.mark.parametrize(("luck", "skill"), [(0, 0.5), (0.6, 0.7), (0, 0.97)])
def test_the_interval_holds_the_true_rate_19_times_in_20(luck, skill):
    """With chance `luck` the cards decide a deal, so that each bot wins it once."""
    chance, truth, held = random.Random(1), luck / 2 + (1 - luck) * skill, 0
    for _ in range(1000):
        deals = Counter(
            1 if chance.random() < luck else sum(chance.random() < skill for _ in range(2))
            for _ in range(150)
        )
        found = rate(sum(deals.elements()), 300, [(wins, 2, count) for wins, count in deals.items()])
        held += found.low <= truth <= found.high
    assert 930 <= held <= 975


def test_ratings_recover_known_strengths():
    truth = [-200, 50, 150]
    tables = []
    for one, other in [(0, 1), (0, 2), (1, 2)]:
        wins = round(10_000 / (1 + 10 ** ((truth[other] - truth[one]) / 400)))
        tables.append(((one, other), (wins, 10_000 - wins), 0))
    assert [rating.value for rating in ratings(3, tables)] == pytest.approx(truth, abs=0.5)


def test_the_interval_of_two_even_bots_is_the_binomial_one():
    # The gap's deviation is 400 / ln 10 / sqrt(n / 4), and each bot takes half of it.
    assert ratings(2, [((0, 1), (4000, 4000), 1999)])[0] == pytest.approx((0, -3.405, 3.405), abs=0.001)


def test_a_bot_that_never_lost_has_a_finite_rating():
    best, worst = ratings(2, [((0, 1), (10**6, 0), 0)])
    assert 1000 < best.value == pytest.approx(-worst.value)
    assert best.high < 2000


def settle(share, chance, most):
    """The verdict and the games of a match as `until_settled` plays it, if the first bot wins this share."""
    deals, scores = 0, np.zeros(3, int)
    while (
        deals < most
        and (verdict := better(dict(zip([(2, 0), (1, 1), (0, 2)], scores.tolist(), strict=True)))) is None
    ):
        scores += chance.multinomial(
            next_look(deals) - deals, [share**2, 2 * share * (1 - share), (1 - share) ** 2]
        )
        deals = next_look(deals)
    return verdict, 2 * deals


def test_the_sequential_test_keeps_its_error_rates():
    chance = np.random.default_rng(1)
    equal = [settle(0.5, chance, 10_000)[0] for _ in range(400)]
    assert 0 < 400 - equal.count(None) <= 0.05 * 400
    verdicts, games = zip(*(settle(0.45, chance, 10_000) for _ in range(400)), strict=True)
    assert verdicts.count(1) >= 398
    assert np.median(games) < 1200
