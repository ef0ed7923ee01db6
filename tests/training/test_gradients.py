import numpy as np
import pytest

from jackrow import Game
from jackrow.bots import load_bot
from jackrow.evaluation.layout import NETWORK, ORDER_PARTS, ORDERING
from jackrow.evaluation.weights import networks_for
from tests.bots.probes import Probe
from tests.bots.tables import moments


@pytest.mark.parametrize("part", NETWORK.names[:5])
def test_gradients_agree_with_finite_differences(part):
    game, bot = Game(seed=4), load_bot("medium", seed=1)
    while not game.sequences:
        game.play(bot.choose(game.view(game.turn)))
    probe, network, target = Probe(game.view(0)), networks_for(2, 2)[1].copy(), np.array([0.2, 0.7, 0, 0.1])
    gradients = probe.fit(network, 0, target)[1][part]
    # The factors are several tables, which are tried in parts so that none hides another.
    for rows in np.array_split(np.arange(min(len(gradients), ORDERING)), 7 if part == "factors" else 1):
        step = np.zeros_like(gradients)
        step[rows] = np.random.default_rng(1).uniform(0, 1, step[rows].shape) * np.sign(gradients[rows])
        step *= 2e-3 if part == "factors" else 1e-3 / np.abs(step * gradients).sum()
        losses = []
        for sign in (1, -1):
            moved = network.copy()
            moved[part] = (
                moved[part] * np.exp(sign * step) if part == "factors" else moved[part] + sign * step
            )
            losses.append(probe.fit(moved, 0, target)[0])
        assert (losses[0] - losses[1]) / 2 == pytest.approx((step * gradients).sum(), rel=0.05, abs=5e-7)


@pytest.mark.parametrize("part", ["factors", *ORDER_PARTS])
def test_so_do_those_of_the_small_network(part):
    found = expected = 0
    for game in moments(every=9):
        probe, network = Probe(game.view(game.turn)), networks_for(2, 2)[0].copy()
        if len(worths := probe.worths()) < 2 or next(iter(worths)).kind == "swap":
            continue
        gradients = probe.fit_order(network)[1][part]
        step = np.sign(gradients) * 2e-4
        for sign in (1, -1):
            moved = network.copy()
            moved[part] = (
                moved[part] * np.exp(sign * step) if part == "factors" else moved[part] + sign * step
            )
            found += sign * probe.fit_order(moved)[0] / 2
        expected += (step * gradients).sum()
    # The factors' gradients are those of a true logarithm, and leave out the context.
    assert found == pytest.approx(expected, rel=0.25 if part == "factors" else 0.05)
    assert expected > 0
