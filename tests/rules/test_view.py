"""What a view can answer, held to the game that it came from."""

from collections import Counter
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from jackrow import Game, IllegalMoveError
from tests.rules.games import PACKS, TABLES, chips_on, examples, house_rules, random_moves, seeds


@examples(10)
@given(st.sampled_from(TABLES), house_rules, seeds)
def test_a_sample_agrees_with_its_view_at_every_moment(table, rules, seed):
    game = Game(*table, seed, rules=rules)
    for move in random_moves(game, seed):
        game.play(move)
        for view in (game.view(game.turn), game.view(game.ply % game.players)):
            world = view.sample(game.ply)
            assert world.view(view.seat) == view
            held = [card for seat in range(game.players) for card in world.hand(seat)]
            assert sorted([*held, *world.draw_pile, *world.discards]) == sorted(PACKS)
        assert game.view(game.turn).sample().legal_moves() == game.legal_moves()


def test_a_sample_remembers_a_swap_and_undoes_only_its_own_moves():
    game = Game.setup(chips=chips_on("b1 g9 c1 f9"), hands=[["2S", "3S", "7H"], ["KD"]])
    game.play("swap:2S")
    world = game.view(0).sample(1)
    assert "swap:3S" not in world.legal_moves()
    world.play("7H@d6")
    world.undo()
    assert world.view(0) == game.view(0)
    with pytest.raises(ValueError, match="no move to take back"):
        world.undo()


def test_samples_deal_evenly_and_by_the_seed_alone():
    view = Game.setup(hands=[["2S", "2S", "3S"]], seed=1).view(0)
    counts = Counter(card for seed in range(1500) for card in view.sample(seed).hand(1))
    expected = {card: copies * 1500 * 7 / 101 for card, copies in Counter(view.unseen).items()}
    assert sum((counts[card] - mean) ** 2 / mean for card, mean in expected.items()) < 87  # χ², p = 0.001
    other = Game.setup(hands=[["2S", "2S", "3S"]], seed=2).view(0)
    assert view.sample(5).draw_pile == other.sample(5).draw_pile
    with pytest.raises(ValueError, match="whole number"):
        view.sample("five")


@examples(10)
@given(st.sampled_from(TABLES), house_rules, seeds)
def test_the_view_after_a_move_lacks_only_the_draw(table, rules, seed):
    game = Game(*table, seed, rules=rules)
    for move in random_moves(game, seed):
        view = game.view(game.turn)
        legal = view.legal_moves()
        for card in view.hand:
            assert view.targets(card) == [each.space for each in legal if each.card == card and each.space]
        after, gained = view.after(move), view.sequences_gained(move.space or "a1")
        game.play(move)
        if move.kind == "place":
            assert len(game.sequences) == len(view.sequences) + gained
        if move.card and not game.history[-1].reshuffled:
            hand, sizes = (*after.hand, game.hand(view.seat)[-1]), view.hand_sizes
            assert after.hand_sizes[view.seat] == len(after.hand)
            after = replace(after, hand=hand, hand_sizes=sizes, pile_size=after.pile_size - 1)
        assert after == game.view(view.seat) or game.history[-1].reshuffled


@pytest.mark.parametrize("move", ["7H@a2", "KD@c10", "swap:7H", "pass", "JSxe5", "JD@e5", "7H@d6=d2-d6", "?"])
def test_a_view_refuses_a_move_as_the_game_does(move):
    game = Game.setup(chips={"e5": 0}, hands=[["7H", "JS", "JD"]])
    with pytest.raises(IllegalMoveError) as by_view:
        game.view(0).after(move)
    with pytest.raises(IllegalMoveError) as by_game:
        game.play(move)
    assert str(by_view.value) == str(by_game.value)
    with pytest.raises(ValueError, match="seat 0 is to move"):
        game.view(1).after("7H@d6")


def test_open_fives_leave_out_the_blocked_and_the_used():
    chips = chips_on("b1 c1 d1 e1 f1") | {"f2": 1, "g2": 1}
    view = Game.setup(chips=chips, sequences=[(0, "a1-e1")]).view(0)
    assert {str(five): count for five, count in view.open_fives("f1")} == {"e1-i1": 2, "f1-j1": 2, "f1-b5": 1}
    assert max(count for _, count in view.open_fives("h2", side=1)) == 2
    assert len(Game(seed=1).view(0).open_fives()) == 192
