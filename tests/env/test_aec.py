import random
import sys

import numpy as np
import pytest
from pettingzoo import test as pettingzoo_tests

from jackrow import Board, Game, HouseRules
from jackrow.bots import LEVELS
from jackrow.env import ACTIONS, action_mask, action_of, env, move_of, observation
from tests.rules.games import SPACES, TABLES, chips_on


def play_out(table, seed):
    """Each agent's final reward, after random play."""
    chance, rewards = random.Random(seed), {}
    for agent in table.agent_iter():
        seen, rewards[agent], terminated, truncated, _ = table.last()
        table.step(None if terminated or truncated else chance.choice(np.flatnonzero(seen["action_mask"])))
    return rewards


# It warns of these for every environment with action masks that is not its own.
@pytest.mark.filterwarnings("ignore:Observation is not a NumPy array", "ignore:Observation space for each")
@pytest.mark.parametrize(
    "options",
    [{"players": players, "sides": sides} for players, sides in TABLES]
    + [{"bots": "medium"}, {"players": 4, "bots": {0: "easy", 3: "random"}, "render_mode": "ansi"}],
    ids=str,
)
def test_pettingzoos_own_tests(options):
    pettingzoo_tests.api_test(env(**options), num_cycles=200)
    pettingzoo_tests.seed_test(lambda: env(**options), num_cycles=10)


@pytest.mark.parametrize(("players", "sides"), TABLES)
def test_every_legal_move_has_its_own_action(players, sides):
    chance, game = random.Random(1), Game(players, sides, 1, rules=HouseRules(board=Board.shuffled(players)))
    while not game.is_over:
        actions = np.flatnonzero(action_mask(game.view(game.turn)))
        moves = [move_of(action, game.board) for action in actions]
        assert sorted(moves) == sorted(game.legal_moves())
        assert not action_mask(game.view((game.turn + 1) % players)).any()
        game.play(chance.choice(moves))


def test_the_layout_is_as_documented():
    moves = ["2S@b1", "JD@b1", "JC@b1", "JSxb1", "JHxb1", "swap:2H", "pass", "3C@e5=b5-f5"]
    assert [action_of(move) for move in moves] == [1, 101, 201, 301, 401, 501, 552, 44]
    game = Game.setup(
        chips=chips_on("b1 c1 d1 e1") | {"a2": 1},
        sequences=[(0, "a1-e1")],
        hands=[["AS"], ["9S", "9S", "JC"]],
        discards=["8S", "JH"],
    )
    seen = observation(game.view(1))
    planes = [np.flatnonzero(plane).tolist() for plane in seen[:800].reshape(8, 100)]
    ours, theirs = [0, 9, 10, 90, 99], [0, 1, 2, 3, 4, 9, 90, 99]
    assert planes == [ours, theirs, [], [], [0, 1, 2, 3, 4], [], [8, 61], [7, 71]]
    assert seen[608] == 2
    assert seen[800:].tolist() == [0, 1, 0, 0, 0, 0, 0, 1, 0, 1, 0, 2, 98, 0, 0, 1]


def test_an_observation_does_not_change_with_the_hidden_cards():
    table, seen = env(4), []
    for seed in (1, 2):
        table.reset(options={"game": Game.setup(4, seed=seed, hands=[["7H", "JD"]])})
        seen.append([table.observe(agent)["observation"].tolist() for agent in ("player_0", "player_2")])
    assert seen[0][0] == seen[1][0]
    assert seen[0][1] != seen[1][1]


@pytest.mark.parametrize(("players", "sides"), [(4, 2), (6, 3)])
def test_a_side_is_rewarded_together(players, sides):
    table = env(players, sides)
    chips = chips_on("b1 c1 d1 e1 a2 a3 a4", side=1)
    table.reset(
        options={"game": Game.setup(players, sides, 1, 0, chips, [(1, "a1-e1")][: 3 - sides], [None, ["JD"]])}
    )
    table.step(action_of("JD@a5"))
    rewards = play_out(table, 1)
    assert rewards == {f"player_{seat}": 1 if seat % sides == 1 else -1 for seat in range(players)}


def test_a_draw_rewards_nobody():
    table, spaces = env(), set(SPACES) - {"a1", "j1", "a10", "j10"}
    table.reset(options={"game": Game.setup(chips=dict.fromkeys(spaces, 0), hands=[["JD"], ["JC"]])})
    assert play_out(table, 1) == {"player_0": 0, "player_1": 0}


def test_a_game_without_an_end_is_truncated():
    rules = HouseRules(play_on=True)
    table = env(rules=rules)
    table.reset(options={"game": Game.setup(hands=[[], []], rules=rules)})
    assert play_out(table, 1) == {"player_0": 0, "player_1": 0}
    assert table.unwrapped.game.ply == 5000


@pytest.mark.parametrize("level", LEVELS)
def test_any_built_in_bot_can_take_the_other_seats(level):
    table = env(4, bots=level)
    table.reset(seed=1)
    assert table.agents == ["player_0"]
    table.step(table.last()[0]["action_mask"].argmax())
    assert [ply.seat for ply in table.unwrapped.game.history] == [0, 1, 2, 3]


def test_an_agent_always_gets_a_first_turn():
    table = env(12, rules=HouseRules(sequences_to_win=1), bots=dict.fromkeys(range(11), "medium"))
    redealt = 0
    for seed in range(100):
        table.reset(seed=seed)
        assert table.last()[0]["action_mask"].any()
        redealt += table.unwrapped.game.seed != seed
    assert redealt


def test_one_seed_settles_the_later_deals_too():
    def deals():
        table = env()
        for seed in (7, None, None):
            table.reset(seed=seed)
            yield table.unwrapped.game.draw_pile

    assert list(deals()) == list(deals())
    assert len(set(deals())) == 3
    assert next(deals()) == Game(seed=7).draw_pile


def test_rendering_shows_the_board_and_one_hand(capsys):
    game = Game(seed=1)
    table = env(render_mode="ansi")
    table.reset(seed=1)
    assert table.render() == f"{game}\nSeat 0 holds {' '.join(game.hand(0))}"
    env(render_mode="human").reset(seed=1)
    assert capsys.readouterr().out.strip("\n") == table.render()


@pytest.mark.parametrize("action", [0, 100, 552, ACTIONS, -1, 1.0, None, "7H@d6", np.array([1, 2])])
def test_an_illegal_action_changes_nothing(action):
    table = env()
    table.reset(seed=1)
    with pytest.raises(ValueError, match=r"action|can't pass|hold|corner"):
        table.step(action)
    assert table.unwrapped.game.view(0) == Game(seed=1).view(0)


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"players": 5}, "not 5"),
        ({"bots": "great"}, "no bot called"),
        ({"bots": ["easy"]}, "or those by seat"),
        ({"bots": {2: "easy"}}, "no seat 2"),
        ({"bots": {0: "easy", 1: "easy"}}, "leave one"),
        ({"render_mode": "video"}, "render_mode is"),
    ],
)
def test_bad_arguments(options, words):
    with pytest.raises(ValueError, match=words):
        env(**options)


def test_a_missing_extra_gives_its_command(monkeypatch):
    monkeypatch.setitem(sys.modules, "pettingzoo", None)
    monkeypatch.setattr(sys, "version_info", (3, 14, 0))
    with pytest.raises(ImportError, match=r"pip install .*\[rl\]"):
        env()
    monkeypatch.setattr(sys, "version_info", (3, 15, 0))
    with pytest.raises(ImportError, match=r"pip install .* pettingzoo$"):
        env()
