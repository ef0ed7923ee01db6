import random
from dataclasses import replace
from math import prod
from statistics import fmean, geometric_mean, stdev

import pytest

from jackrow import Game, HouseRules, IllegalMoveError
from jackrow.analysis import analyse, playouts
from jackrow.analysis.duels import duel
from jackrow.arena.games.kernel import transcribe
from jackrow.bots import load_bot
from jackrow.evaluation.compiled.hands import PATIENT
from jackrow.evaluation.compiled.scratch import own_scratch
from jackrow.evaluation.tactics import is_threatened
from jackrow.evaluation.weights import VARIABLE
from jackrow.records import Record
from tests.bots.probes import Probe, cards_in
from tests.bots.tables import HOUSE_RULES, OLDER_WEIGHTS, chips, moments, write_blind_weights


def chances(view, **options):
    return {each.move: each.win_chance for each in analyse(view, **options)}


@pytest.mark.parametrize("rules", ["standard", "all"])
@pytest.mark.parametrize("players", [2, 3, 4])
def test_every_legal_move_is_ranked_once(players, rules):
    for game in moments(players, rules=HOUSE_RULES[rules], every=7):
        view = game.view(game.turn)
        rated = analyse(view, effort=200, seed=1)
        assert sorted(each.move for each in rated) == sorted(view.legal_moves())
        figures = [each.win_chance for each in rated]
        assert figures == sorted(figures, reverse=True)
        assert 0 <= figures[-1] <= figures[0] <= 1
        assert [each.margin > 0 for each in rated] == [False] + [True] * (len(rated) - 1)
        assert analyse(view, effort=200, seed=1, limit=1)[0].move == rated[0].move
        assert analyse(view, effort=200, seed=1) == rated


@pytest.mark.parametrize("players", [2, 3, 12])
def test_with_no_effort_it_is_hard_compiled_or_not(players):
    for game in moments(players, every=5):
        view = game.view(game.turn)
        assert chances(view, effort=0, compiled=False) == pytest.approx(chances(view, effort=0), abs=2e-4)
        assert analyse(view, effort=0)[0].move == load_bot("hard").choose(view)


@pytest.fixture
def blind_network(tmp_path, monkeypatch):
    """Whatever is found with it, the search found."""
    monkeypatch.setenv(VARIABLE, str(write_blind_weights(tmp_path / "blind")))


@pytest.mark.usefixtures("blind_network")
@pytest.mark.parametrize("players", [2, 3, 4])
def test_the_search_finds_a_four_that_the_network_misses(players):
    """g5 makes four in a row with both ends open, and the hand holds the card for one of them."""
    rules, hand = HouseRules(sequences_to_win=1), ["2S", "AH", "9D"]
    view = Game.setup(players, chips=chips("d5 e5 f5", "b9 i2 h8"), hands=[hand], rules=rules).view(0)
    assert load_bot("hard").choose(view).card == "2S"
    assert load_bot("expert", 1).choose(view) == analyse(view)[0].move == "AH@g5"


@pytest.mark.slow
def test_where_expert_parts_from_hard_it_is_better():
    """Without the history, the search deals the unseen cards evenly, as the playouts that judge it do."""
    gains = []
    for game in (game for seed in range(16) for game in moments(seed=seed, every=3)):
        view = replace(game.view(game.turn), history=())
        moves = [load_bot(level, 1).choose(view) for level in ("expert", "hard")]
        if moves[0] != moves[1]:
            gains.append(duel(view, *moves, games=700, seed=len(gains)).size)
    assert fmean(gains) > 2 * stdev(gains) / len(gains) ** 0.5


def test_expert_searches_in_a_compiled_match_too():
    record = Record.of(transcribe(["expert", "medium"], 0, seed=1))
    game, losses = record.game(0), []
    for move in record.moves:
        if game.turn == 0:
            values = chances(game.view(0), effort=0)
            losses.append(max(values.values()) - values[move])
        game.play(move)
    parted = [loss for loss in losses if loss]
    assert 2 <= len(parted) < len(losses) * 0.6
    assert max(parted) < 0.1  # It tries no move that is further behind.


def test_the_searchs_own_figure_owes_nothing_to_the_first_opinion():
    view = [game.view(game.turn) for game in moments(every=12)][1]
    *tried, worst = analyse(view, effort=0)
    moves = [tried[0].move, worst.move]
    assert {each.search_chance for each in tried} == {None}
    brief = [{each.move: each for each in analyse(view, moves=moves, effort=800, seed=n)} for n in range(200)]
    long = analyse(view, moves=moves, effort=100_000)
    own, blended = (
        [getattr(each[moves[0]], name) - getattr(each[moves[1]], name) for each in brief]
        for name in ("search_chance", "win_chance")
    )
    assert stdev(own) > 1.5 * stdev(blended)
    assert fmean(own) == pytest.approx(long[0].search_chance - long[1].search_chance, abs=0.01)
    margins = [max(rated.search_margin for rated in each.values()) for each in brief]
    assert fmean(margins) == pytest.approx(1.96 * stdev(own), rel=0.4)


def test_a_margin_covers_other_seeds_and_shrinks_with_effort():
    view = [game.view(game.turn) for game in moments(every=12)][1]
    moves = [each.move for each in analyse(view, effort=0, limit=2)]

    def gap(effort, seed):
        rated = analyse(view, moves=moves, effort=effort, seed=seed)
        gap = rated[0].win_chance - rated[1].win_chance
        return gap if rated[0].move == moves[0] else -gap, rated[1].margin

    exact, narrow = gap(60_000, 0)
    rough = [gap(2000, seed) for seed in range(1, 21)]
    assert len(set(rough)) == 20
    assert sum(abs(found - exact) < margin for found, margin in rough) >= 17
    assert 2 * narrow < sum(margin for _, margin in rough) / 20 < 8 * narrow


@pytest.mark.parametrize("turns", [6, None])
def test_named_moves_are_all_tried_however_bad(turns):
    rules = HouseRules(sequences_to_win=1)
    view = Game.setup(chips=chips("c5 b9 i2", "d5 e5 f5 g5"), hands=[["9D", "2S"]], rules=rules).view(0)
    block, idle = analyse(view, moves=["2s@b1", "9D@h5"], turns=turns, effort=20_000)
    assert (block.move, idle.move) == ("9D@h5", "2S@b1")
    assert block.win_chance - idle.win_chance > idle.margin
    assert idle.win_chance != chances(view, moves=["2S@b1"], effort=0)["2S@b1"]


def under_threat(seed, plies):
    game, bot = Game(seed=seed), load_bot("medium", seed)
    for _ in range(plies):
        game.play(bot.choose(game.view(game.turn)))
    return game.view(game.turn)


def test_to_older_weights_leaving_a_win_open_is_worth_no_more_than_the_chance_that_it_is_not_taken():
    values = chances(under_threat(14, 86), effort=0, weights=OLDER_WEIGHTS)
    assert values["JSxa3"] > 0.1
    assert values["JSxg8"] == pytest.approx(8 / 330)  # Seven of eleven unseen cards must miss three.


def test_the_margin_of_a_move_that_is_held_down_covers_its_true_lead():
    view = under_threat(9, 43)
    block, bold = analyse(view, limit=2, weights=OLDER_WEIGHTS)
    wins = [playouts(view, 1000, "hard", each.move, seed=1).wins[view.side] for each in (block, bold)]
    assert (bold.move, bold.win_chance) == ("JHxf7", block.win_chance)
    assert 0.1 < (wins[1] - wins[0]) / 1000 < bold.margin + 0.04  # With the error of the playouts.


@pytest.mark.parametrize("level", ["hard", "expert"])
def test_a_win_is_left_open_where_blocking_it_is_far_worse(level):
    view = under_threat(9, 43)
    bold, block = (load_bot(name, 1).choose(view) for name in (level, f"hard,weights={OLDER_WEIGHTS}"))
    assert [is_threatened(view.after(move)) for move in (bold, block)] == [True, False]
    assert duel(view, bold, block, 1000, seed=1).size > 0.1


def test_only_a_win_is_worth_one_and_it_spares_the_jack():
    view = Game.setup(3, chips=chips("d5 e5 f5 g5"), hands=[["JD", "9D", "2S"]]).view(0)
    values = chances(view)
    assert {move for move in values if values[move] == 1} == {"9D@h5", "JD@h5", "JD@c5"}
    assert next(iter(values)) == "9D@h5"


def test_each_choice_of_five_can_have_its_own_value():
    view = Game.setup(chips=chips("b5 c5 d5 f5 g5"), hands=[["5H"]]).view(0)
    values, bare = chances(view, effort=100, namings=True), chances(view, effort=100)
    assert "5H@e5" not in values
    assert values["5H@e5=b5-f5"] != values["5H@e5=c5-g5"]
    assert values[view.choices("5H@e5")[0]] == pytest.approx(bare["5H@e5"])
    assert list(chances(view, moves=["5H@e5=c5-g5"], effort=100)) == ["5H@e5=c5-g5"]


def test_a_swap_is_never_rated_below_playing_without_it():
    views = [game.view(game.turn) for game in moments(rules=HouseRules(sequences_to_win=3), seed=1)]
    views = [view for view in views if any(move.kind == "swap" for move in view.legal_moves())]
    assert len(views) >= 3
    for view in views:
        best = analyse(view, effort=100)[0]
        assert best.move.kind == "swap" or best.win_chance == 1


@pytest.mark.parametrize(("hand", "moves"), [(["2S"], ["swap:2S"]), (["JS"], ["pass"]), ([], ["pass"])])
def test_a_hand_that_places_nothing(hand, moves):
    view = Game.setup(chips=chips("b1 g9"), hands=[hand]).view(0)
    assert list(chances(view)) == list(chances(view, moves=moves, effort=100)) == moves


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"effort": -1}, "effort must be a whole number"),
        ({"effort": 0.5}, "effort must be a whole number"),
        ({"turns": 0}, "turns must be"),
        ({"limit": 0}, "limit must be"),
        ({"seed": "one"}, "a seed is a whole number"),
        ({"moves": []}, "at least one move"),
        ({"compiled": False}, "effort=0"),
    ],
)
def test_bad_options_are_refused(options, message):
    with pytest.raises(ValueError, match=message):
        analyse(Game(seed=1).view(0), **options)


def test_an_illegal_move_is_refused():
    with pytest.raises(IllegalMoveError):
        analyse(Game.setup(hands=[["2S"]]).view(0), moves=["7H@d6"])


@pytest.mark.parametrize(("level", "least", "most"), [("medium", 0.75, 1), ("hard", 0, 0.15)])
def test_the_search_tells_a_greedy_player_from_a_patient_one(level, least, most):
    greeds = []
    for seed in range(20):
        game, bot = Game(seed=seed), load_bot(level, 1)
        while game.ply < 26 and not game.is_over:
            game.play(bot.choose(game.view(game.turn)))
        if plays := [move for move in game.legal_moves() if move.space]:
            analyse(game.view(game.turn), effort=1, moves=plays[:1])
            greeds.append(own_scratch()[0]["greed"][1 - game.turn])
    assert least < sum(greeds) / len(greeds) < most


@pytest.mark.parametrize("level", ["random", "easy"])
def test_weak_moves_are_not_taken_for_a_hand_full_of_jacks(level):
    guessed = held = 0
    for seed in range(20):
        game, bots = Game(seed=seed), [load_bot("medium", 1), load_bot(level, 1)]
        while game.ply < 24 and not game.is_over:
            game.play(bots[game.turn].choose(game.view(game.turn)))
        if not game.is_over:
            view = game.view(game.turn)
            for world in Probe(view).worlds(range(20)):
                guessed += sum(card[0] == "J" for card in cards_in(world["hands"][1 - game.turn])) / 20
            held += 7 * sum(card[0] == "J" for card in view.unseen) / len(view.unseen)
    assert guessed < 1.3 * held


def likelihood_of_hands(choose, weights=None):
    """How many times likelier than an even deal the search finds the true hand: a geometric mean."""
    ratios = []
    for seed in range(24):
        game = Game(seed=seed)
        while not game.is_over:
            view = game.view(game.turn)
            move = choose(view)
            if game.ply % 5 == 4 and move.space:
                analyse(view, effort=1, moves=[move], weights=weights)
                odds = own_scratch()[0]["odds"][PATIENT, 1 - game.turn]
                usual = fmean(odds[card.id] for card in view.unseen)
                ratios.append(prod(odds[card.id] / usual for card in game.hand(1 - game.turn)[:-1]))
            game.play(move)
    return geometric_mean(ratios)


@pytest.mark.slow
def test_a_player_who_is_not_quite_hard_is_read_too():
    chance = random.Random(1)

    def choose(view):
        rated = analyse(view, effort=0, limit=4)
        return max(rated, key=lambda each: each.win_chance + chance.gauss(0, 0.01)).move

    assert likelihood_of_hands(choose) > 2
    assert likelihood_of_hands(choose, OLDER_WEIGHTS) < 2
