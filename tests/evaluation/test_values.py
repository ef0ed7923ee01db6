from dataclasses import replace

import pytest

from jackrow import Card, Game
from jackrow.bots import load_bot
from jackrow.evaluation.values import win_chances, win_chances_holding
from jackrow.rules.seating import TABLES
from tests.bots.tables import chips


@pytest.mark.parametrize(("players", "sides"), TABLES)
def test_chances_are_chances_from_the_deal_to_the_end(players, sides):
    game, bot = Game(players, sides, seed=2), load_bot("medium", 1)
    assert win_chances(game.view(0))[0] == pytest.approx(1 / sides, abs=0.25)
    while not game.is_over:
        chances = win_chances(game.view(game.ply * 5 % players))
        assert len(chances) == sides
        assert min(chances) >= 0
        assert sum(chances) <= 1
        game.play(bot.choose(game.view(game.turn)))
    assert win_chances(game.view(1)) == tuple(float(side == game.winner) for side in range(sides))


def test_both_seats_see_who_is_ahead():
    game = Game.setup(chips=chips("b8 c8 d8 e8 f8 d5 e5 f5", "a2 j3 b10 i1 j8"), sequences=[(0, "b8-f8")])
    for seat in range(2):
        assert win_chances(game.view(seat))[0] > 0.7


def test_a_hand_with_jacks_is_worth_more_alone_or_among_many():
    view = Game.setup(hands=[["2S", "3D", "7H", "9C", "KH", "AS", "5D"]]).view(0)
    hands = [view.hand, (*view.hand[2:], Card("JD"), Card("JC"))]
    plain, jacks = win_chances_holding(view, hands)
    assert jacks[0] > plain[0] + 0.1
    assert jacks == pytest.approx(win_chances(replace(view, hand=hands[1])), abs=1e-6)


def test_a_win_in_hand_is_certain():
    view = Game.setup(3, chips=chips("d5 e5 f5 g5"), hands=[["9D", "2S"]]).view(0)
    assert win_chances(view) == (1, 0, 0)
