import shutil
import subprocess
import sys
from itertools import islice

import numpy as np
import pytest

from jackrow import Board, Game, HouseRules
from jackrow.arena import match
from jackrow.env import ACTIONS, BatchEnv, action_mask, action_of, env, observation
from jackrow.records import parse_record
from jackrow.rules.cards import CARDS
from tests.arena.names import EXAMPLES
from tests.rules.games import TABLES, chips_on, random_moves

HOUSE = HouseRules(sequences_to_win=3, nine_is_two=True, breakable=True, board=Board.shuffled(1))


def record_a_game(games, step, rules):
    """The steps and actions of the batch's one game, and that game with the cards as the kernel drew them."""
    state = games._games[0]
    players, sides = int(state["players"]), int(state["sides"])
    hands = [
        [card for card in CARDS for held in hand if held >> card.id & 1] for hand in state["hands"].tolist()
    ]
    steps, actions, piles = [step], [], [[]]
    while True:
        left = state["pile"][: state["pile_size"]].tolist()
        actions.append(games.random_actions()[0])
        steps.append(games.step(actions[-1:]))
        if steps[-1].terminated[0]:
            break
        if actions[-1] != ACTIONS - 1:
            piles += [] if left else [[]]
            piles[-1].append(CARDS[state["drawn"]])
    piles[-1] += [CARDS[card] for card in left]
    cards = {"hands": hands[:players], "draw_pile": piles[0], "reshuffles": piles[1:]}
    return steps, actions, Game.setup(players, sides, rules=rules, **cards)


@pytest.mark.parametrize("rules", [HouseRules(), HOUSE], ids=["standard", "house rules"])
@pytest.mark.parametrize(("players", "sides"), TABLES)
def test_it_has_the_observations_actions_and_rewards_of_the_pettingzoo_environment(players, sides, rules):
    games, table = BatchEnv(1, players, sides, rules=rules), env(players, sides, rules=rules)
    steps = [games.reset(seed=players)]
    for _ in range(4):
        steps, actions, game = record_a_game(games, steps[-1], rules)
        table.reset(options={"game": game})
        for before, action, after in zip(steps, actions, steps[1:], strict=False):
            seen = table.last()[0]
            assert table.agent_selection == f"player_{before.seats[0]}"
            assert seen["observation"].tobytes() == before.observations[0].tobytes()
            assert seen["action_mask"].tobytes() == before.action_masks[0].tobytes()
            table.step(action)
            assert list(table.rewards.values()) == after.rewards[0].tolist()
            assert table.terminations["player_0"] == after.terminated[0]


def test_every_action_outside_the_mask_is_refused():
    games = BatchEnv(1, 3, rules=HouseRules(sequences_to_win=3))
    step, kinds = games.reset(seed=1), set()
    for ply in range(600):
        legal = np.flatnonzero(step.action_masks[0])
        if ply % 7 == 0 or legal[-1] == ACTIONS - 1:
            kinds |= set(legal // 100) | set(legal[legal == ACTIONS - 1])
            for action in np.setdiff1d(np.arange(-1, ACTIONS + 1), legal):
                with pytest.raises(ValueError, match="is not legal"):
                    games.step([action])
        step = games.step(games.random_actions())
    assert kinds == {0, 1, 2, 3, 4, 5, ACTIONS - 1}


def test_a_seed_repeats_whatever_the_size_and_a_refused_step_changes_nothing():
    few, many = BatchEnv(3), BatchEnv(50)
    few.reset(seed=1)
    first = many.reset(seed=1)
    kept = first.observations.copy()
    assert len(np.unique(kept, axis=0)) == 50
    for _ in range(300):
        with pytest.raises(ValueError, match="action 0 is not legal in game 49"):
            many.step([*many.random_actions()[:-1], 0])
        small, large = few.step(few.random_actions()), many.step(many.random_actions())
        assert all(np.array_equal(one, other[:3]) for one, other in zip(small, large, strict=True))
    assert np.array_equal(first.observations, kept)
    assert not np.array_equal(many.reset().observations, kept)
    assert not np.array_equal(many.reset(seed=2).observations, kept)


def test_a_game_without_an_end_is_truncated_and_dealt_again():
    games = BatchEnv(50, 3, rules=HouseRules(sequences_to_win=3, play_on=True))
    games.reset(seed=1)
    for _ in range(4999):
        assert not games.step(games.random_actions()).truncated.any()
    step = games.step(games.random_actions())
    assert set(step.observations[step.truncated, 812]) == {104 - 3 * 6}
    assert not step.rewards[step.truncated].any()


def win_rate(games, seat, steps, **start):
    games.reset(seed=1, **start)
    wins = ended = 0
    for _ in range(steps):
        step = games.step(games.random_actions())
        wins, ended = wins + (step.rewards[:, seat] > 0).sum(), ended + step.terminated.sum()
    return wins / ended


def test_bots_take_their_seats_and_play_at_their_level():
    games = BatchEnv(40, 4, bots={0: "easy", 2: "random", 3: "medium"})
    assert set(games.reset(seed=1).seats) == set(games.step(games.random_actions()).seats) == {1}
    rates = [win_rate(BatchEnv(100, bots=level), 0, 200) for level in ("random", "easy", "medium", "hard")]
    assert 0.45 < rates[0] < 0.62
    assert 0.25 > rates[1] > rates[2]
    assert rates[3] < 0.02


def test_every_game_starts_from_the_position_given():
    game = Game(4, seed=3, rules=HOUSE)
    for move in islice(random_moves(game, 1), 61):
        game.play(move)
    view, other = game.view(game.turn), Game(4, seed=4, rules=HOUSE)
    expected = np.array([observation(view), observation(view), observation(other.view(0))] * 4)
    games, restarts = BatchEnv(12, 4, rules=HOUSE), 0
    step = games.reset(seed=1, start=[game, view, other])
    assert np.array_equal(step.observations, expected)
    assert np.array_equal(step.action_masks[0], action_mask(view))

    turns = [next(move for move in view.legal_moves() if move.space)] * 2 + other.legal_moves()[:1]
    hands = games.step([action_of(move) for move in turns] * 4).observations[:, 600:700]
    assert (len(np.unique(hands[0::3], axis=0)), len(np.unique(hands[1::3], axis=0))) == (1, 4)
    for _ in range(400):
        step = games.step(games.random_actions())
        assert np.array_equal(step.observations[step.terminated], expected[step.terminated])
        restarts += step.terminated.sum()
    assert restarts > 12
    assert not games.reset().observations[:, 700:800].any()


def test_a_position_that_the_bots_win_at_once_is_refused():
    rules = HouseRules(sequences_to_win=1)
    lost = Game.setup(turn=1, chips=chips_on("b5 c5 d5 e5", 1), hands=[None, ["JD"]], rules=rules)
    with pytest.raises(ValueError, match="before you get a turn"):
        BatchEnv(1, rules=rules, bots="medium").reset(start=lost)


def test_bad_arguments():
    with pytest.raises(ValueError, match="a batch plays random"):
        BatchEnv(1, bots="my_bot.py")
    with pytest.raises(ValueError, match="this batch's table and rules"):
        BatchEnv(1).reset(start=Game(4))
    with pytest.raises(ValueError, match="from 1 to"):
        BatchEnv(0)
    games = BatchEnv(2)
    with pytest.raises(ValueError, match="reset"):
        games.step([1, 2])
    games.reset()
    for actions in ([1], [1.0, 2.0], None):
        with pytest.raises(ValueError, match="2 whole numbers"):
            games.step(actions)


@pytest.mark.slow
def test_the_example_learns_to_beat_random(tmp_path):
    script = shutil.copy(EXAMPLES / "learn.py", tmp_path)
    with pytest.raises(ValueError, match="train it first"):
        match([f"{script}:LearnedBot", "random"])
    subprocess.run([sys.executable, script, "700"], check=True)
    result = match([f"{script}:LearnedBot", "random"], 60, seed=1, workers=1)
    assert result.win_rates[0].low > 0.65


def test_a_bots_actions_can_be_imitated_and_each_game_has_a_record():
    games = BatchEnv(8, bots="random", keep_records=True)
    step, wins, ended = games.reset(seed=1), 0, 0
    while ended < 16:
        actions = games.bot_actions("medium")
        assert np.array_equal(actions, games.bot_actions("medium"))
        step = games.step(actions)
        for row in np.flatnonzero(step.terminated):
            record = parse_record(str(games.record(row)))
            assert (record.names, record.winner) == (("", "bot:random"), 0 if step.rewards[row, 0] > 0 else 1)
            wins, ended = wins + (record.winner == 0), ended + 1
    assert wins >= 14
    (plain := BatchEnv(1)).reset()
    with pytest.raises(ValueError, match="keep_records=True"):
        plain.record(0)
