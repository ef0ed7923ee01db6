import copy
import pickle
import random

import pytest
from hypothesis import given

from jackrow import Game
from tests.rules.games import PACKS, TABLES, everything_about, examples, house_rules, random_moves, seeds

pytestmark = pytest.mark.parametrize(("players", "sides"), TABLES)


@examples(5)
@given(house_rules, seeds)
def test_every_card_is_always_accounted_for(players, sides, rules, seed):
    game = Game(players, sides, seed, rules=rules)
    for move in random_moves(game, seed):
        game.play(move)
        held = [card for seat in range(players) for card in game.hand(seat)]
        assert sorted([*held, *game.discards, *game.draw_pile]) == sorted(PACKS)
        view = game.view(game.turn)
        assert sorted(view.hand + view.discards + view.unseen) == sorted(PACKS)
        assert view.legal_moves() == game.legal_moves()
        assert game.view((game.turn + 1) % players).legal_moves() == []


@examples(4)
@given(house_rules, seeds)
def test_undo_is_exact_and_the_same_moves_give_the_same_game(players, sides, rules, seed):
    game = Game(players, sides, seed, rules=rules)
    states = [everything_about(game)]
    for move in random_moves(game, seed):
        game.play(move)
        states.append(everything_about(game))
    history = game.history
    for state in reversed(states[:-1]):
        game.undo()
        assert everything_about(game) == state
    for ply in history:
        game.play(ply.move)
    assert everything_about(game) == states[-1]


@examples(5)
@given(house_rules, seeds)
def test_a_view_never_depends_on_hidden_cards(players, sides, rules, seed):
    """A second game moves every card that the seat has not seen, and has another seed."""
    game = Game(players, sides, seed, rules=rules)
    chance = random.Random(seed)
    seat, length = chance.randrange(players), chance.randrange(len(game.draw_pile))
    # Every card in the order that it is dealt or drawn; a hand is a list of places in that order.
    size = len(game.hand(0))
    cards = [card for other in range(players) for card in game.hand(other)] + list(game.draw_pile)
    hands = [list(range(other * size, (other + 1) * size)) for other in range(players)]
    hidden = set(range(len(cards)))
    for move, drawn in zip(
        random_moves(game, seed), range(players * size, players * size + length), strict=False
    ):
        hand = hands[game.turn]
        if move.card:
            hidden.remove(hand.pop(game.hand(game.turn).index(move.card)))
            hand.append(drawn)
        else:
            break  # A pass tells something about the hand that made it.
        game.play(move)
    places = sorted(hidden - set(hands[seat]))
    moved = dict(zip(places, chance.sample(places, len(places)), strict=True))
    other_cards = [cards[moved.get(place, place)] for place in range(len(cards))]
    other = Game.setup(
        players,
        sides,
        seed=seed + 1,
        hands=[other_cards[start : start + size] for start in range(0, players * size, size)],
        draw_pile=other_cards[players * size :],
        rules=rules,
    )
    for ply in game.history:
        other.play(ply.move)
    assert other_cards != cards
    assert other.view(seat) == game.view(seat)
    assert pickle.dumps(other.view(seat)) == pickle.dumps(game.view(seat))


@examples(2)
@given(house_rules, seeds)
def test_views_are_values_and_copies_are_independent(players, sides, rules, seed):
    game = Game(players, sides, seed, rules=rules)
    for move in random_moves(game, seed):
        if game.ply % 40 == 39:
            view, before = game.view(0), everything_about(game)
            stored = pickle.loads(pickle.dumps(view))
            twins = [game.copy(), copy.deepcopy(game), pickle.loads(pickle.dumps(game))]
            for twin in twins:
                twin.play(move)
            assert everything_about(game) == before
            game.play(move)
            assert all(everything_about(twin) == everything_about(game) for twin in twins)
            assert (stored, hash(stored)) == (view, hash(view))
            assert view != game.view(0)
        else:
            game.play(move)
