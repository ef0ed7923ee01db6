"""Positions that other programs have got wrong, and those that tell the house rules apart."""

import json
from pathlib import Path

import pytest

from jackrow import Game, HouseRules, IllegalMoveError
from tests.rules.games import SPACES, chips_on

CASES = json.loads(Path(__file__).with_name("rule-cases.json").read_text("utf-8"))["cases"]


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_case(case):
    game = Game.setup(**case["setup"])
    for step in case["steps"]:
        expected = dict(step)
        if "play" in step:
            game.play(expected.pop("play"))
        if expected.pop("undo", False):
            game.undo()
        if "refused" in step:
            with pytest.raises(IllegalMoveError):
                game.play(expected.pop("refused"))
        if "legal" in step:
            assert sorted(game.legal_moves()) == sorted(expected.pop("legal"))
        found = {
            "sequences": [sum(made.side == side for made in game.sequences) for side in range(game.sides)],
            "winner": game.winner,
            "over": game.is_over,
            "turn": game.turn,
            "chips": game.chips,
        }
        assert {key: found[key] for key in expected} == expected


def sequences_after(move, blue, green="", fixed=(), **house):
    game = Game.setup(
        chips=chips_on(blue) | chips_on(green, 1),
        sequences=[(0, five) for five in fixed],
        hands=[["JD"]],
        rules=HouseRules(**house),
    )
    game.play(move)
    return list(map(str, game.sequences))


@pytest.mark.parametrize(
    ("move", "blue", "green", "chosen"),
    [
        ("JD@e5", "b5 c5 d5 f5 g5", "", "b5-f5"),  # c5-g5 would leave no room.
        ("JD@f5", "d5 e5 g5 h5 i5", "", "e5-i5"),
        ("JD@f5", "b5 c5 d5 e5 g5 h5 i5", "j5", "e5-i5"),  # b5-f5's second would need j5.
        ("JD@f5", "b5 c5 d5 e5 g5 h5 i5", "a5", "b5-f5"),
    ],
)
def test_the_unnamed_five_leaves_room_for_a_second(move, blue, green, chosen):
    assert sequences_after(move, blue, green) == [chosen]


def test_either_end_of_a_five_may_come_first():
    assert sequences_after("JD@e5=g5-c5", "b5 c5 d5 f5 g5") == ["c5-g5"]


def test_one_move_makes_two_sequences():
    assert sequences_after("JD@e5", "a5 b5 c5 d5 f5 g5 h5 i5") == ["a5-e5", "e5-i5"]
    assert sequences_after("JD@e5=e1-e5", "a5 b5 c5 d5 e1 e2 e3 e4 e6") == ["a5-e5", "e1-e5"]


def test_nine_is_two_shifts_a_sequence_fixed_in_mid_row():
    nine = "JD@i5", "a5 b5 c5 d5 e5 f5 g5 h5"
    assert sequences_after(*nine, fixed=["c5-g5"]) == ["c5-g5"]
    assert sequences_after(*nine, fixed=["c5-g5"], nine_is_two=True) == ["a5-e5", "e5-i5"]


def test_with_nine_is_two_the_mover_names_either_nine_of_ten_in_a_row():
    ten = {"blue": "a5 c5 d5 e5 f5 g5 h5 i5 j5", "fixed": ["d5-h5"], "nine_is_two": True}
    assert sequences_after("JD@b5", **ten) == ["a5-e5", "e5-i5"]
    assert sequences_after("JD@b5=b5-f5", **ten) == ["b5-f5", "f5-j5"]


def test_a_corner_counts_for_both_sides_at_once():
    game = Game.setup(
        chips=chips_on("b1 c1 d1") | chips_on("a2 a3 a4", 1), hands=[["JD"], ["JC"]], draw_pile=["2S"]
    )
    game.play("JD@e1")
    game.play("JC@a5")
    assert [(made.side, str(made)) for made in game.sequences] == [(0, "a1-e1"), (1, "a1-a5")]


def test_a_broken_sequence_no_longer_counts_and_can_be_made_again():
    game = Game.setup(
        turn=1,
        chips=chips_on("b5 c5 d5 e5 f5"),
        sequences=[(0, "b5-f5")],
        hands=[["JD"], ["JS"]],
        rules=HouseRules(breakable=True),
    )
    game.play("JSxd5")
    assert game.sequences == ()
    game.play("JD@d5")
    assert (len(game.sequences), game.is_over) == (1, False)


def test_a_removal_brings_a_dead_card_back():
    game = Game.setup(chips=chips_on("b1 g9", 1), hands=[["JS"], ["2S"]])
    game.play("JSxb1")
    assert game.legal_moves() == ["2S@b1"]


@pytest.mark.parametrize("play_on", [False, True])
def test_a_round_of_passes_draws_even_with_swaps_between(play_on):
    full = {space: 0 for space in SPACES if space not in ("a1", "j1", "a10", "j10")}
    game = Game.setup(
        3,
        chips=full,
        hands=[["2S"], ["3S"], ["JD"]],
        draw_pile=["4S", "5S"],
        rules=HouseRules(play_on=play_on),
    )
    for move in ["swap:2S", "pass", "swap:3S", "pass", "pass"]:
        assert game.legal_moves() == [move]
        game.play(move)
    assert (game.is_over, game.winner) == (not play_on, None)
    assert game.legal_moves() == (["swap:4S"] if play_on else [])


def test_a_chip_played_between_passes_starts_the_count_again():
    game = Game.setup(hands=[[], ["2S"]], draw_pile=["JS"])
    for move in ["pass", "2S@b1", "pass"]:
        game.play(move)
    assert not game.is_over
    game.play("pass")
    assert str(game).endswith("Drawn.")
