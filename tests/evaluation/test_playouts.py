from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from statistics import fmean

import pytest

from jackrow import Game, HouseRules, IllegalMoveError
from jackrow.analysis import playouts
from jackrow.bots import load_bot
from jackrow.rules.seating import TABLES
from tests.bots.probes import Probe
from tests.bots.tables import HOUSE_RULES, chips, moments

POLICIES = ["random", "medium", "hard"]
ONE = HouseRules(sequences_to_win=1)


def green_needs_h5(*hands, **more):
    return Game.setup(chips=chips("c5", "d5 e5 f5 g5"), hands=hands, rules=ONE, **more)


@pytest.mark.parametrize(("policy", "games"), [("random", 800), ("medium", 150)])
def test_they_agree_with_a_loop_over_the_library(policy, games):
    view, wins = green_needs_h5(["2S", "AD", "KC"]).view(0), 0
    for seed in range(games):
        game, bot = view.sample(seed), load_bot(policy, seed)
        while not game.is_over:
            game.play(bot.choose(game.view(game.turn)))
        wins += game.winner == 0
    share = playouts(view, 10_000, policy, seed=1).wins[0] / 10_000
    assert wins / games == pytest.approx(share, abs=3 * (share * (1 - share) / games) ** 0.5)


@pytest.mark.parametrize("rules", HOUSE_RULES.values(), ids=HOUSE_RULES)
def test_every_table_from_any_seat_and_moment(rules):
    for players, sides in TABLES:
        for game in moments(players, sides, rules, every=11, longest=23):
            for policy in POLICIES:
                result = playouts(game.view(players - 1) if game.ply % 2 else game, 2, policy, seed=1)
                assert result.wins == tuple(map(result.winners.count, range(sides)))
                assert sum(result.wins) + result.winners.count(None) == result.games == 2
    assert sum(playouts(Game(rules=rules), 100, "medium", seed=1).wins) > 60


@pytest.mark.parametrize("policy", ["medium", "hard"])
def test_a_game_keeps_its_hands_and_a_view_deals_them_anew(policy):
    game, other = green_needs_h5(["2S"], ["9D"]), green_needs_h5(["2S"], ["3S"], seed=1)
    assert playouts(game, 100, policy, seed=1).wins == (0, 100)
    from_view = playouts(game.view(0), 100, policy, seed=1)
    assert from_view.wins[0] > 3
    assert from_view == playouts(other.view(0), 100, policy, seed=1)


def test_a_games_pile_is_shuffled():
    game = green_needs_h5(["2S"], ["3S"], draw_pile=["4S", "9D"])
    assert playouts(game, 200, "medium", seed=1).wins[0] > 5


def test_one_seed_gives_the_same_deals_for_every_first_move():
    view = green_needs_h5(["2S", "AD"]).view(0)
    one, other, apart = (
        playouts(view, 1000, "medium", first, seed).winners
        for first, seed in [("2S@b1", 1), ("AD@b10", 1), ("AD@b10", 2)]
    )
    assert sum(map(int.__ne__, one, other)) < 0.7 * sum(map(int.__ne__, one, apart))


@pytest.mark.parametrize(("policy", "games"), [("random", 50_003), ("hard", 203)])
def test_a_playout_depends_only_on_its_seed_and_number(policy, games):
    view = green_needs_h5(["2S", "AD"]).view(0)
    many = playouts(view, games, policy, seed=2**200).winners
    assert many[:51] == playouts(view, 51, policy, seed=2**200).winners
    assert many[:-1] == playouts(view, games - 1, policy, seed=2**200).winners


def test_the_five_that_a_first_move_names_is_the_one_fixed():
    """Only b5-f5 leaves room for f5-j5, which the next card completes."""
    game = Game.setup(chips=chips("b5 c5 d5 f5 g5 h5 i5"), hands=[["5H", "AS"], []])
    wins = [playouts(game, 200, "random", f"5H@e5={five}", seed=1).wins[0] for five in ("b5-f5", "d5-h5")]
    assert playouts(game, 200, "random", "5H@e5", seed=1).wins[0] == wins[0] > wins[1]


def test_a_swap_already_made_and_a_finished_game():
    game = Game.setup(chips=chips("b1 g9 c1 f9", "d5 e5 f5 g5"), hands=[["2S", "3S"], ["9D"]], rules=ONE)
    game.play("swap:2S")
    with pytest.raises(IllegalMoveError, match="swap"):
        playouts(game.view(0), first="swap:3S")
    game.play(game.legal_moves()[0])
    game.play("9D@h5")
    assert playouts(game, 5).wins == playouts(game.view(0), 5, "hard").wins == (0, 5)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"start": "game"}, "a Game or a View"),
        ({"policy": "expert"}, "random, medium or hard"),
        ({"games": -1}, "games must be"),
        ({"first": "7H@d6"}, "7H"),
        ({"first": "2S@b1", "start": Game.setup(hands=[["2S"]]).view(1)}, "seat 0 is to move"),
        ({"seed": 1.5}, "a seed is a whole number"),
    ],
)
def test_bad_arguments_are_refused(options, message):
    with pytest.raises(ValueError, match=message):
        playouts(**{"start": Game.setup(hands=[["2S"]]), **options})


def test_the_example_search_bot_takes_a_win():
    bot = load_bot(f"{Path(__file__).parents[2] / 'examples/search_bot.py'}:SearchBot", 1)
    assert bot.choose(green_needs_h5(["2S"], ["2S", "9D"], turn=1).view(1)) == "9D@h5"


@pytest.mark.parametrize("rules", ["standard", "all"])
@pytest.mark.parametrize("players", [2, 3, 4])
def test_the_small_network_mostly_finds_hards_move_with_few_tries(players, rules):
    losses, tries = [], []
    for game in (game for seed in range(3) for game in moments(players, rules=HOUSE_RULES[rules], seed=seed)):
        probe = Probe(game.view(game.turn))
        worths, favourites = probe.worths(), probe.favourites()
        losses.append(max(worths.values()) - max(map(worths.get, favourites)))
        tries.append(len(favourites))
    assert fmean(losses) < 0.004
    assert 1 < fmean(tries) < 1.8


def test_no_playout_depends_on_what_was_judged_before():
    view, others = Game(seed=1).view(0), [game.view(game.turn) for game in moments(3, every=20)]
    with ThreadPoolExecutor(1) as fresh:  # A thread has its own working memory.
        first = fresh.submit(playouts, view, 60, "hard", seed=1).result()
    for other in others:
        playouts(other, 3, "hard", seed=2)
        assert playouts(view, 60, "hard", seed=1) == first
