import warnings

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env

from jackrow import Game, HouseRules
from jackrow.bots import load_bot
from jackrow.env import action_of, observation
from tests.arena.names import entrant
from tests.rules.games import chips_on

NAME = "jackrow.env:Sequence-v0"


@pytest.mark.parametrize("options", [{}, {"opponent": entrant("First"), "players": 6, "partner": "random"}])
def test_it_passes_gymnasiums_checker(options):
    with warnings.catch_warnings(action="error"):
        check_env(gymnasium.make(NAME, **options).unwrapped)


def test_a_good_policy_is_rewarded_and_either_side_starts():
    table, policy, rewards, firsts = gymnasium.make(NAME, opponent="random"), load_bot("medium", 1), [], set()
    for seed in range(8):
        (seen, info), is_over = table.reset(seed=seed), False
        while not is_over:
            view = table.unwrapped.game.view(0)
            assert np.array_equal(seen, observation(view))
            assert np.array_equal(table.unwrapped.action_masks(), info["action_mask"])
            assert set(info["action_mask"].nonzero()[0]) == set(map(action_of, view.legal_moves()))
            seen, reward, is_over, _, info = table.step(action_of(policy.choose(view)))
            rewards += [reward] if reward else []
        firsts.add(table.unwrapped.game.history[0].seat)
    assert (rewards, firsts) == ([1] * 8, {0, 1})


def test_a_loss_and_an_illegal_action_both_cost_one():
    rules = HouseRules(sequences_to_win=1)
    start = Game.setup(chips=chips_on("b5 c5 d5 e5", 1), hands=[["2S"], ["JD"]], rules=rules)
    table = gymnasium.make(NAME, rules=rules)
    for move, is_illegal in [("2S@b1", False), ("pass", True)]:
        table.reset(options={"game": start})
        _, reward, terminated, _, info = table.step(action_of(move))
        assert (reward, terminated, info["illegal"]) == (-1, True, is_illegal)
    with pytest.raises(ValueError, match="from 0 to 552"):
        table.step(-1)
    with pytest.raises(ValueError, match="no bot called 'wizard'"):
        gymnasium.make(NAME, opponent="wizard")
