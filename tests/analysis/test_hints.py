import pytest

from jackrow import Game, HouseRules
from jackrow.analysis import Threats, hint
from jackrow.records import parse_position
from tests.records.games import bot_record


def best(position):
    return hint(parse_position(position))[0]


def test_a_win_comes_first_and_keeps_the_jack():
    found = best("Rules: 1 to win\nHand: JD 5S 2C\nBlue: b1 c1 d1")
    assert (found.move, found.win_chance, found.reason.code) == ("5S@e1", 1, "wins")


def test_a_four_that_would_win_is_blocked():
    found = best("Hand: 5S 2C 9H KD QC 8D 4H\nBlue: e6 f6 h9 c8 i4 b7\nGreen: b1 c1 d1 c3 d3 e3 f3 g3")
    assert (found.move, str(found.reason)) == ("5S@e1", "blocks green's four")


def test_a_wild_jack_is_not_spent_on_an_empty_board():
    assert not any(each.move.startswith("J") for each in hint(parse_position("Hand: JD 2C 9H KD QC 8D 4H")))


@pytest.mark.parametrize("seats", [2, 3, 4])
def test_every_move_is_listed_once_and_is_legal(seats):
    record = bot_record(*["medium"] * seats, seed=2)
    for ply in [*range(0, len(record.moves), 12), len(record.moves) - 1]:
        game = record.game(ply)
        hints = hint(game.view(game.turn), limit=1000)
        assert sorted(each.move.partition("=")[0] for each in hints) == sorted(game.legal_moves())
        chances = [each.win_chance for each in hints]
        assert chances == sorted(chances, reverse=True)
        assert 0 <= chances[-1] <= chances[0] <= 1
        game.play(hints[0].move)


def test_a_hint_stops_a_threat_to_win():
    game = Game.setup(
        chips=dict.fromkeys(["c5", "d5", "e5", "e4", "e6"], 0) | dict.fromkeys(["b1", "c1", "d1"], 1),
        hands=["JD 4H 5S"],
        rules=HouseRules(sequences_to_win=1),
    )
    assert hint(game.view(0))[0].move == "5S@e1"


def test_refusals():
    with pytest.raises(ValueError, match="seat 0 is to move"):
        hint(Game(seed=1).view(1))
    with pytest.raises(ValueError, match="at least 1"):
        hint(Game(seed=1).view(0), 0)


def test_threats_are_counted_in_unseen_cards():
    """Both 9C are unseen, one 4H is in the hand, and one of the four wild jacks has gone."""
    found = hint(parse_position("Hand: 5H 4H\nBlue: b5 c5 d5\nDiscards: JC JS"), 10)
    threats = {each.move: each.threats for each in found}
    assert (threats["5H@e5"], threats["5H@i7"]) == (Threats(("a5", "f5"), 6), Threats((), 0))
