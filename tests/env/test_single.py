import multiprocessing
import random
import warnings
from concurrent.futures import ProcessPoolExecutor
from functools import partial

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env

from jackrow import Game, HouseRules
from jackrow.bots import load_bot
from jackrow.env import action_of, observation
from jackrow.rules.spaces import SPACES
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


class Coin:
    def __init__(self, skip=0):
        self.skip = skip

    def choose(self, view):
        moves = view.legal_moves()
        return moves[(random.randrange(99) + np.random.randint(99) + self.skip) % len(moves)]


def six_steps(table, seed=None):
    if seed is not None:
        table.reset(seed=seed)
    for _ in range(6):
        table.step(table.unwrapped.action_masks().argmax())
    return table.unwrapped.game.history


def test_an_opponents_global_chance_is_seeded_and_the_learners_is_left_alone():
    table = gymnasium.make(NAME, opponent=Coin)
    games = []
    for own in (1, 2):
        random.seed(own)
        np.random.seed(own)
        games.append(six_steps(table, 5))
        drawn = random.random(), np.random.random()
        assert drawn == (random.Random(own).random(), np.random.RandomState(own).random())
    assert games[0] == games[1] != six_steps(gymnasium.make(NAME, opponent=partial(Coin, skip=1)), 5)


def test_an_environment_with_a_class_goes_on_alike_in_a_new_process():
    table = gymnasium.make(NAME, opponent=partial(Coin, skip=1))
    six_steps(table, 1)
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        assert pool.submit(six_steps, table).result() == six_steps(table)


def test_no_move_is_made_after_an_illegal_action():
    table = gymnasium.make(NAME, opponent="random").unwrapped
    mask = table.reset(seed=1)[1]["action_mask"]
    before = table.game.ply
    assert table.step(mask.argmin())[1:3] == (-1, True)
    assert table.step(mask.argmax())[1:3] == (0, True)
    assert table.game.ply == before


def test_the_picture_shows_each_chip_on_its_space():
    table = gymnasium.make(NAME, opponent="random", render_mode="rgb_array")
    six_steps(table, 1)
    pixels = table.render()
    assert (pixels.shape, pixels.dtype) == ((528, 480, 3), np.uint8)
    colours = {(47, 116, 220): 0, (42, 161, 89): 1}
    found = {space: tuple(pixels[48 * space.row + 33, 48 * space.column + 24].tolist()) for space in SPACES}
    assert {
        space: colours[each] for space, each in found.items() if each in colours
    } == table.unwrapped.game.chips
